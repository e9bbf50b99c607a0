import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Change',
            fields=[
                ('revision', models.BigIntegerField(primary_key=True, serialize=False)),
                ('stamp', models.BigIntegerField()),
                ('documents', models.BinaryField()),
                ('descriptors', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='LibraryState',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('library', models.UUIDField(default=uuid.uuid4)),
                ('revision', models.BigIntegerField(default=0)),
                ('stamp', models.BigIntegerField(default=0)),
                ('thesaurus_stamp', models.BigIntegerField(default=0)),
            ],
        ),
    ]
