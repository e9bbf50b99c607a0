from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('related', '0001_initial'),
    ]

    operations = [
        migrations.RemoveField(model_name='build', name='joined'),
        migrations.AddField(model_name='build', name='collections', field=models.JSONField(default=list)),
    ]
