import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ColumnRule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=50, unique=True, verbose_name='name')),
                ('name_pt', models.CharField(blank=True, max_length=50, verbose_name='name in Portuguese')),
                ('uris', models.TextField(blank=True, help_text='One URI a line. Everything in a scheme or below a concept is taken.', verbose_name='schemes and concepts')),
                ('labels', models.TextField(blank=True, help_text='For flat lists, whose concepts are in no scheme: one preferred label a line.', verbose_name='labels')),
                ('namespace', models.CharField(blank=True, help_text='Only concepts whose URI starts like this are taken by their label.', max_length=200, verbose_name='where labels apply')),
            ],
            options={
                'verbose_name': 'column rule',
                'verbose_name_plural': 'column rules',
            },
        ),
        migrations.CreateModel(
            name='Miss',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200, unique=True)),
                ('words', models.CharField(max_length=200)),
                ('count', models.PositiveIntegerField(default=0)),
                ('sole_asker', models.CharField(blank=True, default='unknown', max_length=32)),
                ('private_collections', models.JSONField(default=list)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Thesaurus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, unique=True, verbose_name='name')),
                ('is_sample', models.BooleanField(default=False, editable=False)),
                ('is_local', models.BooleanField(default=False, editable=False)),
                ('schemes', models.JSONField(default=dict, editable=False)),
            ],
            options={
                'verbose_name': 'thesaurus',
                'verbose_name_plural': 'thesauri',
            },
        ),
        migrations.CreateModel(
            name='Concept',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uri', models.TextField(blank=True, verbose_name='URI')),
                ('notation', models.TextField(blank=True, verbose_name='notation')),
                ('status', models.CharField(choices=[('accepted', 'accepted'), ('candidate', 'candidate'), ('deprecated', 'deprecated'), ('merged', 'merged')], default='accepted', max_length=10, verbose_name='status')),
                ('schemes', models.JSONField(blank=True, default=list)),
                ('scope_notes', models.JSONField(blank=True, default=dict)),
                ('broader', models.ManyToManyField(blank=True, related_name='narrower', to='thesaurus.concept')),
                ('related', models.ManyToManyField(blank=True, to='thesaurus.concept')),
                ('successor', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='predecessors', to='thesaurus.concept')),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='concepts', to='thesaurus.thesaurus')),
            ],
            options={
                'verbose_name': 'concept',
                'verbose_name_plural': 'concepts',
            },
        ),
        migrations.CreateModel(
            name='Label',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('preferred', 'preferred'), ('alternative', 'synonym'), ('hidden', 'hidden')], default='preferred', max_length=11, verbose_name='kind')),
                ('language', models.CharField(blank=True, db_index=True, max_length=35, verbose_name='language')),
                ('text', models.TextField(verbose_name='text')),
                ('concept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='labels', to='thesaurus.concept')),
            ],
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.TextField()),
                ('media_type', models.CharField(blank=True, max_length=50)),
                ('facts', models.BinaryField()),
                ('content', models.BinaryField()),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='releases', to='thesaurus.thesaurus')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Edit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('time', models.DateTimeField(auto_now_add=True)),
                ('summary', models.TextField()),
                ('changes', models.JSONField(default=dict)),
                ('concepts', models.ManyToManyField(related_name='edits', to='thesaurus.concept')),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='undone_by', to='thesaurus.edit')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('thesaurus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='edits', to='thesaurus.thesaurus')),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]
