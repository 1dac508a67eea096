import pytest

from scoring.formats.plain_letters import slug_of


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("St. Mary’s Bridge & Whist Club", "st-marys-bridge-whist-club"),
        ("Łódź", "lodz"),
        ("Ørsted Bridgeklub, Næstved", "orsted-bridgeklub-naestved"),
        ("Gießen–Süd", "giessen-sud"),
        ("İzmir Bağları", "izmir-baglari"),
        ("Όμιλος Βόλου", "omilos-volou"),
        ("Бридж-клуб Москва", "bridzh-klub-moskva"),
        ("北京 Bridge", "bridge"),
        ("北京桥牌", ""),
    ],
)
def test_a_name_keeps_every_letter_that_can_be_spelt(name, slug):
    assert slug_of(name) == slug
