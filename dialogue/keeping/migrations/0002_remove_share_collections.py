from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("keeping", "0001_initial")]

    operations = [migrations.RemoveField(model_name="share", name="collections")]
