"""Data for fixed scripts, stylesheets and drivers, and templates."""

import json

from .text import below, date, pick, price, scaled, words, write


def rhino(percent: int) -> None:
    lines = []
    for row in range(1, 4 * percent):
        for column in "ABCDEF":
            a, b, c = (f"{pick('ABCDEF')}{max(1, row - 1 - below(8))}" for _ in range(3))
            span = f"{pick(['SUM', 'MAX', 'MEDIAN'])}({a[0]}{max(1, row - 12)}:{a[0]}{row - 1})"
            formula = pick([f"{a} + {b} * {below(9)}", f"({a} - {b}) / 3 + {c}", f"{span} / 2 + {b}", str(below(999))])
            lines.append(f"{column}{row} = {formula if row > 1 else below(999)}")
    write("sheet.txt", lines)


def clojure(percent: int) -> None:
    tags, payees = words(12).split(), words(200).split()
    write("ledger.edn", ["[", *(
        f'{{:type :{pick(["deposit", "payment", "payment", "transfer"])} :account {below(60)} :to {below(60)}'
        f' :cents {below(90000)} :date "{date()}" :tags [:{pick(tags)} :{pick(tags)}]'
        f' :memo "{pick(payees)} {words(2)}"}}' for _ in range(80 * percent)), "]"])


def catalogue(size: int) -> None:
    authors, genres = 3 * size, words(14).split()
    write("catalogue.xml", [
        "<catalogue>", *(f'<author id="a{i}">{words(2).title()}</author>' for i in range(authors)),
        *(f'<book author="a{below(authors)}" genre="{pick(genres)}"><title>{words(3).title()}</title>'
          f"<published>{date()}</published><price>{price()}</price>"
          f"<blurb>{words(8)} <term>{words(1)}</term> &amp; {words(6)}.</blurb></book>" for _ in range(15 * size)),
        "</catalogue>"])


def jackson(percent: int) -> None:
    cities = [*words(20).split(), "Z\u00fcrich", "\u6771\u4eac"]
    write("orders.jsonl", [json.dumps({
        "id": 10**10 + i, "status": pick(["OPEN", "SHIPPED", "RETURNED"]), "city": pick(cities),
        "payment": pick([{"kind": "card", "holder": words(2), "instalments": below(6)},
                         {"kind": "voucher", "code": words(1)}]),
        "items": [{"name": words(2), "quantity": 1 + below(5), "price": float(price())} for _ in range(1 + below(6))],
        "notes": {"gift": below(9) == 0, "history": [date() for _ in range(below(4))]},
    }, ensure_ascii=False) for i in range(150 * percent)])


def saxon(percent: int) -> None:
    catalogue(percent)


def xalan(percent: int) -> None:
    catalogue(20 * percent)


def template_section(cities: list[str]) -> str:
    limit, text = 10 + below(100), words(3)
    return pick([
        f'<#list items?filter(item -> item.price gt {limit})?sort_by("name") as item><@row item/></#list>',
        f'<#list items as item>${{item?counter}}. ${{item.name?capitalize}} {text}<#sep>, </#list>',
        f'<#if city == "{pick(cities)}">{text}<#else>${{city?upper_case?left_pad({below(20)})}}</#if>',
        f'<p>{text}: ${{(total(items) * 1.{below(30):02})?string("#,##0.00")}}</p>',
        f'<time>${{sold?date("yyyy-MM-dd")?string("{pick(["d.M.yyyy", "EEE d MMM yy", "MMMM yyyy"])}")}}</time>',
        f'<#list customer?split(" ") as part><a href="/{words(1)}?q=${{part?url("UTF-8")}}">${{part}}</a></#list>',
        f'<#switch items?size><#case {1 + below(6)}>{text}<#break><#default>${{note!"{words(2)} & co"}}</#switch>',
    ])


def freemarker(percent: int) -> None:
    cities, templates = words(20).split(), [f"{words(1)}{i}.ftlh" for i in range(30)]
    write("templates/common.ftlh", [
        '<#macro row item><tr><td>${item.name}<td>${item.quantity}<td>${item.price?string("0.00")}</tr></#macro>',
        "<#function total items><#local sum = 0><#list items as item><#local sum += item.price * item.quantity></#list>"
        "<#return sum></#function>"])
    for name in templates:
        write(f"templates/{name}", ['<#include "common.ftlh">', f"<h1>{words(3)} ${{customer}}</h1>",
                                    *(template_section(cities) for _ in range(5 + below(10)))])
    write("orders.tsv", ["\t".join([pick(templates), words(2), pick(cities), date(),
                                    *(f"{words(2)},{1 + below(5)},{price()}" for _ in range(1 + below(6)))])
                         for _ in range(scaled(15000, percent))])
