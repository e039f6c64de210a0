"""Tables, documents and queries, for the databases and the search engine."""

from .text import SYLLABLES, below, date, pick, price, scaled, words, write


def h2(percent: int) -> None:
    customers, products, orders = 10 * percent, 3 * percent, 100 * percent
    cities = words(25).split()
    lines = ["CREATE TABLE customer(id INT PRIMARY KEY, name VARCHAR(40), city VARCHAR(20));",
             "CREATE TABLE product(id INT PRIMARY KEY, name VARCHAR(40), price DECIMAL(8, 2));",
             "CREATE TABLE sale(id INT PRIMARY KEY, customer INT REFERENCES customer, product INT REFERENCES product,"
             " quantity INT CHECK quantity > 0, sold DATE);"]
    tables = {"customer": [f"({i}, '{words(2)}', '{pick(cities)}')" for i in range(customers)],
              "product": [f"({i}, '{words(2)}', {price()})" for i in range(products)],
              "sale": [f"({i}, {below(customers)}, {below(products)}, {1 + below(9)}, DATE '{date()}')"
                       for i in range(orders)]}
    for table, rows in tables.items():
        lines += [f"INSERT INTO {table} VALUES {', '.join(rows[at:at + 50])};" for at in range(0, len(rows), 50)]
    lines.append("CREATE INDEX sale_day ON sale(sold);")
    lines += [f"UPDATE sale SET quantity = quantity + 1 WHERE customer = {below(customers)};" for _ in range(percent)]
    joined = "sale s JOIN customer c ON c.id = s.customer JOIN product p ON p.id = s.product"
    for _ in range(3):
        lines += [
            f"DELETE FROM sale WHERE sold = DATE '{date()}';",
            f"SELECT city, COUNT(*), SUM(quantity * price) FROM {joined} WHERE sold > DATE '{date()}'"
            " GROUP BY city ORDER BY city;",
            f"SELECT name FROM customer c WHERE name LIKE '%{pick(SYLLABLES)}%' AND NOT EXISTS"
            f" (SELECT 1 FROM sale WHERE customer = c.id AND quantity > {5 + below(3)}) ORDER BY id;",
            "SELECT product, SUM(quantity), RANK() OVER (ORDER BY SUM(quantity) DESC) FROM sale"
            f" WHERE MONTH(sold) = {1 + below(12)} GROUP BY product ORDER BY 3, 1 LIMIT 10;"]
    write("shop.sql", lines)


def derby_statement(accounts: int) -> str:
    joined = "booking b JOIN account a ON a.id = b.account"
    return pick([
        f"UPDATE booking SET amount = amount + {price()} WHERE account = {below(accounts)}",
        f"DELETE FROM booking WHERE booked = DATE('{date()}') AND amount < {price()}",
        f"SELECT branch, COUNT(*), SUM(amount) FROM {joined} WHERE booked > DATE('{date()}')"
        " GROUP BY branch ORDER BY branch",
        f"SELECT holder, MAX(amount) FROM {joined} WHERE memo LIKE '{pick(SYLLABLES)}%' GROUP BY holder"
        f" HAVING COUNT(*) > {below(3)} ORDER BY 2 DESC, 1 FETCH FIRST 10 ROWS ONLY",
        f"SELECT id, UPPER(holder) FROM account a WHERE id < {below(accounts)} AND NOT EXISTS"
        f" (SELECT 1 FROM booking WHERE account = a.id AND amount > {110 + below(9)}) ORDER BY id",
        f"SELECT COUNT(DISTINCT account), AVG(amount) FROM booking WHERE MONTH(booked) = {1 + below(12)}",
    ])


def derby(percent: int) -> None:
    accounts, branches = 5 * percent, words(20).split()
    write("account.csv", [f"{i},{words(2)},{pick(branches)}" for i in range(accounts)])
    write("booking.csv", [f"{i},{below(accounts)},{price()},{date()},{words(3)}" for i in range(100 * percent)])
    write("bank.sql", [
        "CREATE TABLE account(id INT PRIMARY KEY, holder VARCHAR(40), branch VARCHAR(20))",
        "CREATE TABLE booking(id INT PRIMARY KEY, account INT REFERENCES account, amount DECIMAL(10, 2), booked DATE,"
        " memo VARCHAR(60))",
        "LOAD account", "LOAD booking", "CREATE INDEX booking_day ON booking(booked)",
        *(derby_statement(accounts) for _ in range(40))])


def lucene(percent: int) -> None:
    vocabulary = words(4000).split()

    def term() -> str:
        return vocabulary[below(1 + below(1 + below(len(vocabulary))))]  # A few are common and most are rare.

    write("articles.tsv", [f"{date()}\t{words(3).title()}\t{' '.join(term() for _ in range(20 + below(80)))}"
                           for _ in range(scaled(15000, percent))])
    write("queries.txt", [pick([
        f"{term()} AND {term()}", f"{term()} {term()} title:{term()}^2", f'"{term()} {term()}"~{below(6)}',
        f"{term()[:4]}* -{term()}", f"{term()}~1", f"+{term()} +date:[{date()} TO 2023]"]) for _ in range(300)])
