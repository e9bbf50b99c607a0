import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Build',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stamp', models.UUIDField(default=uuid.uuid4)),
                ('started', models.DateTimeField(auto_now_add=True)),
                ('ready', models.BooleanField(default=False)),
                ('format', models.PositiveSmallIntegerField()),
                ('documents', models.PositiveIntegerField()),
                ('issues', models.PositiveIntegerField()),
                ('collections', models.JSONField(default=list)),
            ],
            options={
                'verbose_name': 'related issues',
                'verbose_name_plural': 'related issues',
                'default_permissions': ['add'],
            },
        ),
        migrations.CreateModel(
            name='Use',
            fields=[
                ('row', models.BigIntegerField(primary_key=True, serialize=False)),
                ('opened', models.PositiveBigIntegerField(default=0)),
                ('saved', models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Chunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ends_archive', models.BooleanField()),
                ('data', models.BinaryField()),
                ('build', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='related.build')),
            ],
        ),
    ]
