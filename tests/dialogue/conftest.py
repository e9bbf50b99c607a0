import pytest

THESAURUS = """
:food a skos:Concept ; skos:prefLabel "food"@en .
:wine a skos:Concept ; skos:prefLabel "wine"@en, "vinho"@pt ; skos:broader :food .
:cheese a skos:Concept ; skos:prefLabel "cheese"@en ; skos:broader :food .
:steel a skos:Concept ; skos:prefLabel "steel"@en .
:aid a skos:Concept ; skos:prefLabel "State aid"@en .
@prefix ev: <http://eurovoc.europa.eu/> .
:italy a skos:Concept ; skos:prefLabel "Italy"@en ; skos:inScheme ev:100277 .
:spain a skos:Concept ; skos:prefLabel "Spain"@en ; skos:inScheme ev:100277 .
"""


@pytest.fixture
def acts(library):
    """45 acts on State aid: 15 on wine, 12 on cheese, 12 on steel and 6 on nothing more."""
    library.thesaurus(THESAURUS)
    subjects = ["wine"] * 15 + ["cheese"] * 12 + ["steel"] * 12 + [None] * 6
    library.add(
        *(
            {
                "title": f"Aid for {subject or 'ships'} number {at}",
                "text": f"State aid for {subject or 'ships'}. {'It is repaid.' * (at % 2)}",
                "type": ["Decision", "Regulation", "decision"][at % 3],
                "date": f"{1980 + at}-03-01" if at % 9 else None,
                "descriptors": ["State aid", ["Italy", "Spain"][at % 2], *filter(None, [subject])],
            }
            for at, subject in enumerate(subjects)
        ),
        collection="acts",
    )
    return library
