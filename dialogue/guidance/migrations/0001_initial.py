import dialogue.guidance.models
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Profile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.SlugField(help_text='Names the profile in files, commands and the API.', unique=True, verbose_name='key')),
                ('name', models.CharField(max_length=40, verbose_name='name')),
                ('name_pt', models.CharField(blank=True, max_length=40, verbose_name='name in Portuguese')),
                ('expands', models.BooleanField(default=False, help_text='Otherwise they match literally, and expansion is offered.', verbose_name='expands plain words')),
                ('citations_first', models.BooleanField(default=False, verbose_name='citations first')),
                ('scope_notes', models.BooleanField(default=False, verbose_name='shows scope notes')),
                ('authorities', models.BooleanField(default=False, verbose_name='shows leading authorities')),
                ('plain_wording', models.BooleanField(default=False, verbose_name='plain wording')),
                ('guiding_questions', models.BooleanField(default=False, verbose_name='asks guiding questions')),
            ],
            options={
                'verbose_name': 'profile',
                'verbose_name_plural': 'profiles',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Rule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('concept', models.CharField(help_text='A term of the thesaurus, by label or URI. Its narrower terms count too.', max_length=300, verbose_name='in a context about')),
                ('heading', models.CharField(help_text='Of rules with one heading, the most specific is asked.', max_length=40, verbose_name='column heading')),
                ('heading_pt', models.CharField(blank=True, max_length=40, verbose_name='heading in Portuguese')),
                ('question', models.CharField(max_length=200, verbose_name='question')),
                ('question_pt', models.CharField(blank=True, max_length=200, verbose_name='question in Portuguese')),
                ('profiles', models.ManyToManyField(blank=True, help_text='Tick none for everyone.', to='guidance.profile', verbose_name='profiles')),
            ],
            options={
                'verbose_name': 'domain rule',
                'verbose_name_plural': 'domain rules',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Option',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(max_length=80, verbose_name='label')),
                ('label_pt', models.CharField(blank=True, max_length=80, verbose_name='label in Portuguese')),
                ('query', models.CharField(help_text='Any query, such as descriptor(wine) or title(provisional).', max_length=1000, validators=[dialogue.guidance.models.validate_query], verbose_name='query')),
                ('rule', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='options', to='guidance.rule')),
            ],
            options={
                'verbose_name': 'option',
                'verbose_name_plural': 'options',
                'ordering': ['pk'],
            },
        ),
    ]
