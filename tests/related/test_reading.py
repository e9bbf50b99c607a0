from lxml import html


def test_showing_a_passage_keeps_the_search(law, client):
    def link(address, path):
        return html.fromstring(client.get(address, follow=True).text).xpath(path)[0]

    reader = link("/search/?q=id(mixed)", "//li[@class='hit']/h2/a/@href")
    for _ in range(2):
        panel = link(reader, "//*[@id='related']/@hx-get")
        reader = link(panel, "//a[contains(@href, '#passage')]/@href")
        page = client.get(reader).text
        assert "Hit 1 of 1" in page and 'id="passage"' in page
        assert reader.count("passage=") == 1
