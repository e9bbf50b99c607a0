import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
        ('thesaurus', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=500, verbose_name='id')),
                ('title', models.TextField(blank=True, verbose_name='title')),
                ('date', models.DateField(blank=True, null=True, verbose_name='date')),
                ('date_precision', models.PositiveSmallIntegerField(choices=[(0, 'day'), (1, 'month'), (2, 'year')], default=0)),
                ('type', models.TextField(blank=True, verbose_name='type')),
                ('source', models.TextField(blank=True, verbose_name='source')),
                ('folder', models.TextField(blank=True, verbose_name='folder')),
                ('language', models.CharField(default='en', max_length=8, verbose_name='language')),
                ('citation', models.TextField(blank=True, verbose_name='citation')),
                ('parallel_citations', models.JSONField(blank=True, default=list)),
                ('docket', models.TextField(blank=True, verbose_name='docket')),
                ('url', models.TextField(blank=True, verbose_name='official source')),
                ('cites', models.JSONField(blank=True, default=list)),
                ('extra', models.JSONField(blank=True, default=dict)),
                ('headnotes', models.JSONField(blank=True, default=list)),
                ('pages', models.JSONField(blank=True, default=list)),
                ('digest', models.CharField(blank=True, editable=False, max_length=32)),
                ('loaded_from', models.TextField(blank=True, editable=False)),
                ('text', models.TextField(blank=True, verbose_name='text')),
            ],
            options={
                'verbose_name': 'document',
                'verbose_name_plural': 'documents',
            },
        ),
        migrations.CreateModel(
            name='Collection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, unique=True, verbose_name='name')),
                ('noun', models.CharField(blank=True, help_text='A plural for the start screen, such as “EU acts”.', max_length=100, verbose_name='what it holds')),
                ('language', models.CharField(choices=[('en', 'English'), ('pt', 'Português')], default='en', max_length=8, verbose_name='default language')),
                ('public', models.BooleanField(default=False, verbose_name='public')),
                ('is_sample', models.BooleanField(default=False, editable=False)),
                ('readers', models.ManyToManyField(blank=True, help_text='Groups that see this collection while it is private.', to='auth.group')),
                ('thesaurus', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='thesaurus.thesaurus')),
            ],
            options={
                'verbose_name': 'collection',
                'verbose_name_plural': 'collections',
            },
        ),
        migrations.CreateModel(
            name='Original',
            fields=[
                ('document', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='original', serialize=False, to='documents.document')),
                ('name', models.TextField()),
                ('content', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='SheetRow',
            fields=[
                ('document', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='documents.document')),
                ('fields', models.JSONField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AddField(
            model_name='document',
            name='collection',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='documents.collection', verbose_name='collection'),
        ),
        migrations.CreateModel(
            name='Descriptor',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('origin', models.PositiveSmallIntegerField(choices=[(0, 'file'), (1, 'person'), (2, 'model')], default=1)),
                ('score', models.FloatField(blank=True, null=True)),
                ('rejected', models.BooleanField(default=False)),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uses', to='thesaurus.concept')),
                ('document', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='descriptors', to='documents.document')),
            ],
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['collection', 'folder'], name='documents_by_folder'),
        ),
        migrations.AddConstraint(
            model_name='document',
            constraint=models.UniqueConstraint(fields=('key', 'collection'), name='one_per_id'),
        ),
        migrations.AddConstraint(
            model_name='descriptor',
            constraint=models.UniqueConstraint(fields=('document', 'concept'), name='tagged_once'),
        ),
    ]
