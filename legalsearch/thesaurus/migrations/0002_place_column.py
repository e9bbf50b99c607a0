from django.db import migrations

EUROVOC = "http://eurovoc.europa.eu/"
# The eight microthesauri of EuroVoc's domain 72, Geography.
GEOGRAPHY = range(100277, 100285)
# Where EuroVoc names a place otherwise than the Unicode locale data does.
OTHER_NAMES = [
    "ACP countries",
    "Bosnia and Herzegovina",
    "Burma/Myanmar",
    "Czech Republic",
    "Czechoslovakia",
    "EFTA countries",
    "EU Member State",
    "Faroes",
    "Hong Kong",
    "Turkey",
    "USSR",
    "Yugoslavia",
]


def add_place_column(apps, schema_editor):
    from babel import Locale

    territories = Locale("en").territories
    names = {name for code, name in territories.items() if code not in ("EU", "EZ", "UN", "001")}
    apps.get_model("thesaurus", "ColumnRule").objects.create(
        name="Place",
        name_pt="Local",
        uris="\n".join(f"{EUROVOC}{number}" for number in GEOGRAPHY),
        labels="\n".join(sorted(names.union(OTHER_NAMES))),
        namespace=EUROVOC,
    )


class Migration(migrations.Migration):
    dependencies = [("thesaurus", "0001_initial")]
    operations = [migrations.RunPython(add_place_column, migrations.RunPython.noop)]
