"""The research screen and the reader, as a browser without JavaScript uses them."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from lxml import html

from legalsearch.documents.models import Descriptor
from legalsearch.first_administrator import setup_path
from legalsearch.index import revisions


class Page:
    def __init__(self, client, response):
        assert response.status_code == 200
        self.client, self.tree = client, html.fromstring(response.content.decode())
        self.address = f"{response.request['PATH_INFO']}?{response.request['QUERY_STRING']}"

    def texts(self, path):
        return [" ".join(one.text_content().split()) for one in self.tree.xpath(path)]

    @property
    def trail(self):
        return self.texts("//nav[@class='trail']//a")

    def post(self, **form):
        return Page(self.client, self.client.post(self.address, form, follow=True))

    def follow(self, path):
        return Page(self.client, self.client.get(self.tree.xpath(f"{path}/@href")[0], follow=True))

    def tick(self, label):
        return self.tree.xpath(f"//input[@aria-label='Tick: {label}']/@value")[0]

    def choice(self, label):
        return self.tick(label).partition(":")[2]


@pytest.fixture
def ask(client):
    return lambda query: Page(client, client.get("/search/", {"q": query}, follow=True))


def test_ticks_gather_within_a_column_and_narrow_across_columns(acts, ask):
    page = ask('"state aid"')
    page = page.post(pick=[page.tick("wine"), page.tick("steel"), page.tick("Spain")])
    assert page.trail == ['"state aid" 45', "wine or steel + Spain 13"]
    assert page.post(drop="1").trail[-1] == "removed wine or steel 22"


def test_the_first_line_may_name_an_order(acts, ask):
    page = ask("wine, oldest first")
    assert page.texts("//nav[@aria-label='Order']/a[@aria-current]") == ["Oldest"]


def test_other_scatters_again_and_a_group_can_be_excluded(acts, ask):
    page = ask("")
    assert page.post(choose=page.choice("Other (subject)")).trail[-1] == "Other (subject) 6"
    assert page.post(exclude=page.choice("wine")).trail == [
        "Everything 45",
        "Other (subject) 6",
        "not wine 30",
    ]


def test_the_switch_decides_where_connectors_search(acts, ask):
    page = ask("title(wine)")
    assert page.post(q="aid /p repaid", scope="within").trail[-1] == "aid /p repaid 7"
    assert page.post(q="aid /p repaid", scope="everything").trail[-1] == "aid /p repaid 22"


def test_a_malformed_query_is_pointed_at_and_changes_nothing(acts, ask):
    page = ask('"state aid"').post(q="(wine OR steel")
    assert page.trail == ['"state aid" 45']
    assert page.texts("//*[@id='refusal']//mark") == ["("]
    assert page.tree.xpath("//input[@id='q']/@value") == ["(wine OR steel"]
    [mended] = page.tree.xpath("//*[@id='refusal']//button/@value")
    assert page.post(q=mended).trail[-1].endswith(" 27")


def test_offers_give_the_counts_that_they_show(library, ask):
    library.add("They terminate it.", "Its termination.", "It was terminated.")
    page = ask("terminate & it")
    [offer] = page.tree.xpath("//button[@name='act'][contains(., 'terminat!')]")
    assert offer.text_content() == "terminat! 2"
    assert page.post(act=offer.get("value")).trail[-1].endswith(" 2")
    assert (
        "no longer valid" in page.post(act=offer.get("value") + "x").texts("//*[@id='refusal']")[0]
    )


def test_a_misspelt_word_gets_did_you_mean(library, ask):
    library.add(*["Gross negligence."] * 3)
    assert "Did you mean" in ask('"gross neglignce"').texts("//*[@class='notes']")[0]


def test_the_trail_is_counted_live(acts, ask):
    page = ask('"state aid"')
    page = page.post(choose=page.choice("wine"))
    acts.add({"text": "State aid", "descriptors": ["wine"]}, collection="acts")
    assert page.follow("//a[@aria-current='step']").trail == ['"state aid" 46', "wine 16"]


def test_only_its_owner_opens_a_step(acts, ask, client):
    page = ask('"state aid"')
    assert Client().get(page.address).status_code == 404
    assert Client().post(page.address, {"q": "wine"}).status_code == 404
    assert "state aid" in Page(client, client.get("/")).texts("//*[@aria-labelledby='continue']")[0]


def test_the_reader_steps_from_hit_to_hit_and_back_to_its_page(acts, ask):
    reader = ask('"state aid"').follow("//a[@rel='next']").follow("//li[@id='hit-21']/h2/a")
    assert reader.texts("//mark[@id='match']") == ["State aid"]
    assert (
        "Hit 22 of 45" in reader.follow("//a[@rel='next']").texts("//nav[@class='reader-bar']")[0]
    )
    assert reader.follow("//nav[@class='reader-bar']/a").texts("//nav[@class='paging']/span") == [
        "Page 2 of 3"
    ]


def test_markup_in_a_text_stays_text(library, ask):
    hostile = "<a kind of lien> & <script>x</script>"
    library.add({"title": f"T {hostile}", "text": f"It is {hostile} here.", "headnotes": [hostile]})
    page = ask('"kind of lien"')
    reader = page.follow("//li[@class='hit']/h2/a")
    assert page.texts("//li[@class='hit']/h2/a") == reader.texts("//h1") == [f"T {hostile}"]
    assert reader.texts("//div[@class='text']/p") == [f"It is {hostile} here."]
    assert not page.tree.xpath("//main//script") + reader.tree.xpath("//main//script")


def test_the_reader_links_citations_and_marks_dissents(library, ask):
    library.add(
        {"title": "Hale v. Brook", "citation": "41 Ald. 212", "text": "The lease stands."},
        {
            "title": "Finch v. Ames",
            "text": "JUSTICE OKE, dissenting.\nI would follow 41 Ald. 212\nand void the lease.",
        },
    )
    page = ask("title(finch) ald")
    assert page.texts("//li[@class='hit']//*[@class='badge warning']") == ["Dissent"]
    reader = page.follow("//li[@class='hit']/h2/a")
    assert (
        reader.texts("//div[@class='text']/p")[1]
        == "I would follow 41 Ald. 212 and void the lease."
    )
    cited = reader.follow("//div[@class='text']//a")
    assert cited.texts("//h1") == ["Hale v. Brook"]
    assert cited.follow("//aside//a[@class='button']").trail == ["citing 41 Ald. 212 1"]


def test_a_private_document_does_not_open_or_complete(library, client):
    library.add({"title": "Heron merger memo", "text": "Secret."}, collection="firm", public=False)
    address = f"/documents/{library.row('d1')}/"
    assert client.get(address).status_code == 404
    assert client.get("/completions/", {"q": "Heron merg"}).status_code == 204
    client.force_login(User.objects.create_superuser("root"))
    assert Page(client, client.get(address)).texts("//header//*[@class='badge']") == [
        "firm (private)"
    ]
    assert b"Heron merger memo" in client.get("/completions/", {"q": "Heron merg"}).content


def test_typical_titles_come_from_the_group(acts, ask):
    titles = (
        ask("")
        .follow("//a[@aria-label='Typical titles: steel']")
        .texts("//ul[contains(@class, 'cards')]//a")
    )
    assert titles
    assert all("steel" in title for title in titles)


def test_typical_titles_are_cached_apart_as_page_and_fragment(acts, ask, client):
    [address] = ask("").tree.xpath("//a[@aria-label='Typical titles: steel']/@href")
    assert "HX-Request" in client.get(address)["Vary"]


def test_the_setup_link_makes_one_administrator(library, client):
    link, password = setup_path(), "a long enough phrase"
    assert client.get("/setup/guess/").status_code == 404
    client.post(link, {"username": "root", "password1": password, "password2": password})
    assert User.objects.get().is_superuser
    assert setup_path() is None
    assert Client().get(link).status_code == 404


def test_near_duplicates_share_an_entry_and_still_count(library, ask):
    memo = " ".join(
        f"Clause {word}{more} binds the tenant." for word in "abcdefgh" for more in "xyz"
    )
    library.add(memo, f"{memo} Sent by courier.", "The tenant left.")
    page = ask("text(tenant)")
    assert page.trail == ["text(tenant) 3"]
    assert len(page.texts("//li[@class='hit']")) == 2
    assert len(page.texts("//p[contains(@class, 'copies')]/a")) == 1


def test_an_edit_replaces_the_typed_words_even_after_a_slip(acts, ask):
    page = ask("aid /p repaid")
    page = page.post(choose=page.choice("wine")).follow("//a[@class='edit']")
    assert page.tree.xpath("//input[@id='q']/@value") == ["aid /p repaid"]
    page = page.post(q="(state /1 aid", scope="instead")
    assert page.tree.xpath("//*[@id='refusal']//input[@name='scope']/@value") == ["instead"]
    page = page.post(q="state /1 aid", scope="instead")
    assert page.texts("//button[@name='drop']/span[1]") == ["wine", "state /1 aid"]
    assert page.trail[-1] == "state /1 aid 15"


def test_a_hit_says_how_often_it_is_cited_and_that_it_may_be_repealed(library, ask):
    old = "Council Regulation (EC) No 12/2001 of 3 May 2001 on herring quotas"
    new = "Council Regulation (EC) No 7/2005 of 4 June 2005 repealing Regulation (EC) No 12/2001"
    library.add({"id": "32001R0012", "title": old, "text": "Herring."})
    assert "Cited by" not in ask("herring").texts("//li[@class='hit']")[0]
    library.add({"id": "32005R0007", "title": new, "text": "Regulation (EC) No 12/2001 goes."})
    assert "Cited by 1 May be repealed" in ask("herring").texts("//li[@class='hit']")[0]


def test_the_switch_for_the_models_descriptors_stands_by_the_box(acts, ask):
    with revisions.write() as touched:
        touched.descriptors.extend(Descriptor.objects.values_list("document", flat=True))
        Descriptor.objects.update(origin=Descriptor.Origin.MODEL)
    switch = "//*[@class='ask']//button[@name='by_people']"
    page = ask("descriptor(wine)")
    assert page.texts(switch) == ["Leave those out"]
    page = page.post(by_people="on")
    assert (page.texts(switch), page.trail[-1][-2:]) == (["Include the model’s"], " 0")
