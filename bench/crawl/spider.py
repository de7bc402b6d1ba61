"""The peer: Scrapy fetches each page, takes its title, text and links, and stores nothing."""
import sys
from urllib.parse import urlsplit

import scrapy
from scrapy.crawler import CrawlerProcess


class Manuals(scrapy.Spider):
    name = "manuals"
    start_urls = sys.argv[1:]

    def parse(self, response):
        origin = "{0.scheme}://{0.netloc}/".format(urlsplit(response.url))
        text = " ".join(response.xpath("//body//text()").getall())
        yield {"title": response.css("title::text").get(), "characters": len(text)}
        # Scrapy's LinkExtractor is slower than this, so the peer gets the quick way.
        for href in {href.partition("#")[0] for href in response.xpath("//a/@href").getall()}:
            url = response.urljoin(href)
            if url.startswith(origin) and url.endswith(".html"):
                yield scrapy.Request(url)


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": 64,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_DELAY": 0,
        "ROBOTSTXT_OBEY": True,
        "COOKIES_ENABLED": False,
        "HTTPPROXY_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "LOG_LEVEL": "ERROR",
    }
)
process.crawl(Manuals)
process.start()
