import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('documents', '0001_initial'),
        ('thesaurus', '0002_place_column'),
    ]

    operations = [
        migrations.CreateModel(
            name='Classifier',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('language', models.CharField(max_length=8)),
                ('ready', models.BooleanField(default=False)),
                ('version', models.CharField(max_length=20)),
                ('trained', models.DateTimeField(auto_now_add=True)),
                ('documents', models.PositiveIntegerField()),
                ('descriptors', models.PositiveIntegerField()),
                ('concepts', models.JSONField()),
                ('commonest', models.JSONField()),
                ('precision', models.PositiveSmallIntegerField(default=90)),
                ('curve', models.JSONField()),
                ('ndcg', models.FloatField()),
                ('f1', models.FloatField()),
                ('collections', models.ManyToManyField(related_name='classifiers', to='documents.collection')),
            ],
            options={
                'verbose_name': 'classifier',
                'verbose_name_plural': 'classifiers',
                'ordering': ['language', '-documents', 'trained'],
            },
        ),
        migrations.CreateModel(
            name='Part',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('content', models.BinaryField()),
                ('classifier', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='classifier.classifier')),
            ],
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('score', models.FloatField()),
                ('by_label', models.BooleanField()),
                ('applied', models.BooleanField()),
                ('pinned', models.BooleanField(default=False)),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='thesaurus.concept')),
                ('document', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='documents.document')),
            ],
            options={
                'verbose_name': 'proposal',
                'verbose_name_plural': 'review queue',
                'constraints': [models.UniqueConstraint(fields=('document', 'concept'), name='proposed_once')],
            },
        ),
    ]
