"""Queries for the benchmarks."""

# From about 50 to 50,000 hits on EURLEX57K.
EURLEX = [
    '"minimum standards"', "passport", "lawyer OR notary OR judge", "ozone", "honey",
    '"organic production"', '"swine fever"', "bananas quota", '"maximum residue"', "steel dumping",
    '"air carrier"', "herring", '"value added tax"', '"restrictive measures"', "emissions",
    '"plant protection"', "cotton", '"combined nomenclature" classification', "poultry OR eggs",
    '"designation of origin"', "cheese", "statistics", "rice import", '"tariff quota"',
    "agreement protocol", "tender butter", '"animal health"', "cereal! NOT rice",
    "fruit vegetables", '"export refund"', "financ!", '"third countries"', "price",
    "import OR export", "market", "treaty NOT annex", "regulation NOT decision",
    "whereas applicable",
]  # fmt: skip
