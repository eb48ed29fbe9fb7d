"""What the demo shop holds on each of its two days. Every planted fault is in this file."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

NAME = "Fernhill Coffee"

_PRODUCTS = {
    "Coffee": (
        "Ethiopia Guji",
        "Kenya Nyeri",
        "Colombia Huila",
        "Brazil Cerrado",
        "Guatemala Antigua",
        "Sumatra Gayo",
        "House Espresso",
        "Evening Decaf",
        "Winter Blend",
        "Summer Blend",
    ),
    "Brewers": ("Ceramic Dripper", "Glass Carafe", "French Press", "Moka Pot", "Cold Brew Jar", "Travel Press"),
    "Gear": ("Hand Grinder", "Burr Grinder", "Gooseneck Kettle", "Brew Scale", "Paper Filters", "Milk Jug"),
}
_POSTS = (
    "Harvest Notes from Huila",
    "Why Water Matters",
    "Light or Dark Roast",
    "A Week in Nyeri",
    "Cold Brew at Home",
    "Meet the Roasters",
    "How We Pay Farmers",
    "Our Compostable Bags",
    "Cupping for Beginners",
    "Storing Your Beans",
    "The New Roastery",
    "Holiday Gift Guide",
)
_GUIDES = (
    "Pour Over",
    "Espresso",
    "Grind Sizes",
    "Descaling",
    "Subscriptions",
    "Shipping",
    "Returns",
    "Warranty",
    "Gift Cards",
    "Wholesale",
)
_RECIPES = (
    "Affogato",
    "Cortado",
    "Flat White",
    "Iced Latte",
    "Irish Coffee",
    "Mocha",
    "Espresso Tonic",
    "Cardamom Coffee",
    "Coffee Granita",
    "Tiramisu",
    "Walnut Cake",
    "Cascara Tea",
)
_STOCKISTS = ("Bath", "Bristol", "Cardiff", "Leeds", "Oxford", "York")
_TAGS = ("Africa", "Americas", "Asia", "Cups", "Decaf", "Farms", "Filter", "Gifts", "Milk", "News", "Roasts", "Water")
_COMPANY = ("About", "Contact", "Cafes", "Careers", "Privacy", "Terms")


@dataclass
class Page:
    """One address of the shop, and its entry in a sitemap."""

    title: str
    text: str
    sitemap: str | None  # the file that lists it
    linked_from: str | None
    age: int | None  # days since its lastmod; None leaves lastmod out
    lastmod: str | None = None  # written as it stands, in place of `age`
    priority: str | None = None
    status: int = 200
    location: str | None = None
    canonical: str | None = None
    is_noindex: bool = False
    image: str | None = None
    lists_image: bool = True
    video: str | None = None
    language: str = "en"
    alternates: dict[str, str] | None = None


@dataclass
class Shop:
    """The pages by path, and what robots.txt says."""

    pages: dict[str, Page]
    disallowed: tuple[str, ...] = ()
    declares_sitemap: bool = True

    def add(self, parent: str, title: str, sitemap: str, text: str) -> Page:
        """Add a sound page below another, which links to it."""
        path = f"{parent}{re.sub('[^a-z]+', '-', title.lower())}/"
        # Squares spread the dates unevenly over the last year, as real edits are.
        self.pages[path] = Page(title, text, sitemap, parent, age=5 + len(self.pages) ** 2 % 347)
        return self.pages[path]

    def add_product(self, category: str, title: str) -> Page:
        """Add a product with its photograph."""
        text = f"{title} is chosen and tested in our roastery, and ships within two working days."
        page = self.add(f"/shop/{category.lower()}/", title, "products", text)
        page.image = f"/media/{title.lower().replace(' ', '-')}.svg"
        page.priority = "0.8"
        return page

    def add_post(self, title: str) -> Page:
        """Add a post to the blog."""
        return self.add("/blog/", title, "blog", f"{title}: notes from the people who buy and roast our coffee.")


def first_day() -> Shop:
    """Return the shop as the first audit finds it."""
    shop = _sound_shop()
    pages = shop.pages

    # The ten rules. Every sitemap stays readable and no page answers 5xx, or the cross-check could not conclude.
    pages["/shop/coffee/winter-blend/"].status = 404
    pages["/shop/coffee/summer-blend/"].status = 404
    pages["/shop/gear/milk-jug/"].status = 410
    pages["/shop/brewers/travel-press/"].status = 301
    pages["/shop/brewers/travel-press/"].location = "/shop/brewers/french-press/"
    shop.add("/", "Cart", "pages", "Your cart is empty.").linked_from = None
    shop.disallowed = ("/cart/",)
    pages["/blog/holiday-gift-guide/"].is_noindex = True
    shop.declares_sitemap = False
    for guide in ("shipping", "returns", "warranty", "gift-cards"):
        pages[f"/docs/{guide}/"].age = None
    pages["/shop/gear/burr-grinder/"].canonical = "/shop/gear/hand-grinder/"
    pages["/docs/espresso/"].canonical = "/docs/espresso"

    # Differences between the crawl and the sitemaps.
    pages["/blog/the-new-roastery/"].sitemap = None
    pages["/shop/coffee/sumatra-gayo/"].sitemap = None
    pages["/docs/wholesale/"].linked_from = None
    pages["/shop/gear/gooseneck-kettle/"].lists_image = False
    pages["/docs/pour-over/"].video = "/media/pour-over.mp4"

    # Thin pages that are removed on the second day. They are over a fifth of the site, which raises an alert.
    for tag in _TAGS:
        shop.add("/blog/", f"Tag {tag}", "blog", f"Posts about {tag}.")
        shop.add("/shop/", f"Tag {tag}", "products", f"Products for {tag}.")

    # The protocol and hreflang.
    pages["/blog/why-water-matters/"].lastmod = "14/03/2025"
    pages["/shop/coffee/house-espresso/"].priority = "1.5"
    pages["/de/cafes/"].alternates = {"de": "/de/cafes/", "x-default": "/de/cafes/"}
    pages["/about/"].alternates = {"en": "/about/", "de_DE": "/de/about/", "x-default": "/about/"}
    return shop


def second_day() -> Shop:
    """Return the shop after a day's work, which mended some faults and made others."""
    shop = first_day()
    pages = shop.pages

    shop.add_product("Coffee", "Rwanda Huye").age = 0
    shop.add_product("Gear", "Tasting Spoon").age = 0
    shop.add_post("Spring Arrivals").age = 0
    del pages["/shop/coffee/summer-blend/"]
    for path in [path for path in pages if "/tag-" in path]:
        pages[path] = replace(pages[path], sitemap=None, linked_from=None, status=410)

    shop.declares_sitemap = True
    shop.disallowed += ("/search/",)
    pages["/shop/coffee/house-espresso/"].priority = "0.8"
    pages["/shop/coffee/ethiopia-guji/"].is_noindex = True

    # Two releases, each of which is one cause: a template kept its noindex from staging, and a route was lost.
    for path, page in pages.items():
        if path.startswith("/recipes/"):
            page.is_noindex = True
        if page.linked_from == "/stockists/":
            page.status = 404

    # One edit with a new lastmod, one edit without, and one new lastmod without an edit.
    pages["/docs/grind-sizes/"].text += " The table now covers the hand grinder too."
    pages["/docs/grind-sizes/"].age = 0
    pages["/docs/subscriptions/"].text += " You can now pause a subscription for up to three months."
    pages["/blog/storing-your-beans/"].age = 0
    return shop


def _sound_shop() -> Shop:
    shop = Shop({"/": Page(NAME, "Small-batch coffee, roasted every Monday.", "pages", None, age=3)})
    shop.add("/", "Shop", "pages", "Coffee, brewers and gear.")
    shop.add("/", "Blog", "blog", "Stories from the farms and the roastery.")
    shop.add("/", "Docs", "docs", "Brewing guides, and help with your order.")
    for category, products in _PRODUCTS.items():
        shop.add("/shop/", category, "products", f"All our {category.lower()}.")
        for product in products:
            shop.add_product(category, product)
    for post in _POSTS:
        shop.add_post(post)
    for guide in _GUIDES:
        shop.add("/docs/", guide, "docs", f"All you need to know about {guide.lower()}, step by step.")
    shop.add("/", "Recipes", "blog", "Drinks and cakes to make with our coffee.")
    for recipe in _RECIPES:
        shop.add("/recipes/", recipe, "blog", f"How we make {recipe} in our cafes, and how you can at home.")
    shop.add("/", "Stockists", "pages", "Shops that sell our coffee.")
    for town in _STOCKISTS:
        shop.add("/stockists/", town, "pages", f"Where to buy our coffee in {town}.")
    for title in _COMPANY:
        shop.add("/", title, "pages", f"{title}: {NAME} has roasted by the river since 2011.")
    for path, title in {"/about/": "Über uns", "/cafes/": "Unsere Cafés"}.items():
        alternates = shop.pages[path].alternates = {"en": path, "de": f"/de{path}", "x-default": path}
        text = f"{title}: Wir rösten seit 2011 am Fluss."
        shop.pages[f"/de{path}"] = Page(title, text, "pages", path, age=40, language="de", alternates=alternates)
    return shop
