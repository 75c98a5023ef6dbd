"""Columns under headers that are foreign, unknown or misleading, and the stops that remain."""
# ruff: noqa: E501, RUF001

from pathlib import Path

import pytest
from support import rows, write
from till_exports import baskets, follow, load, purchases, refusal, totals

from basketsql.errors import OptionError

ROWS = (
    "1,2024-03-01,N,tea,2,1.5,3\n1,2024-03-01,N,jam,1,4.25,4.25\n"
    "2,2024-03-01,N,tea,3,1.5,4.5\n2,2024-03-01,N,ham,1,7,7\n3,2024-03-02,S,jam,2,4.25,8.5\n"
)
HEADERS = [
    "N° Ticket,Fecha de venta,Sucursal,Nombre del producto,Unidades,Precio unitario,Importe",
    "Nº do Pedido,Data da Venda,Loja,Descrição do Produto,Qtd,Preço Unitário,Valor Total",
    "Numéro de commande,Date de vente,Magasin,Libellé article,Qté,Prix unitaire,Montant",
    "Bon-Nr.,Belegdatum,Filiale,Artikelbezeichnung,Menge,Stückpreis,Betrag",
    "Numero scontrino,Data,Negozio,Descrizione articolo,Quantità,Prezzo unitario,Importo",
    "Bonnummer,Datum,Winkel,Productnaam,Aantal,Prijs per stuk,Bedrag",
    "Nr paragonu,Data sprzedaży,Sklep,Nazwa towaru,Ilość,Cena jednostkowa,Wartość",
    "FİŞ NO,Satış Tarihi,Mağaza,ÜRÜN ADI,Miktar,Birim Fiyatı,Tutar",
    "Kode Transaksi,Tanggal,Cabang,Nama Barang,Jumlah,Harga Satuan,Nilai",
    "Номер чека,Дата,Магазин,Наименование товара,Кол-во,Цена за ед.,Сумма",
    "订单号,销售日期,门店,商品名称,数量,单价,金额",
    "伝票番号,日付,店舗名,商品名,数量,単価,金額",
    "주문번호,주문일자,매장명,상품명,수량,단가,금액",
    "Sales[Order No],Sales[Date],Sales[Store],Sales[Product],Sales[Qty],Sales[Price],Sales[Amount]",
    "orders.order_id,orders.date,orders.store,lines/product,lines/qty,lines/price,lines/amount",
]


@pytest.mark.parametrize("header", HEADERS)
def test_headers_in_many_languages(db, header):
    summary = load(db, f"{header}\n{ROWS}")
    assert [summary.columns[role] for role in ("receipt", "date", "store", "item", "quantity")] == (
        header.split(",")[:5]
    )
    assert totals(db) == (3, 3, 5, 27.25)


def test_headers_that_say_nothing(db):
    summary = load(db, "kuitti,päivä,myymälä,tuote,määrä,hinta,yhteensä\n" + ROWS)
    assert summary.columns == {
        "receipt": "kuitti",
        "date": "päivä",
        "item": "tuote",
        "quantity": "määrä",
        "price": "hinta",
        "amount": "yhteensä",
    }


@pytest.mark.parametrize(
    "text",
    [
        "order_id,item_id,product\n1,1,jam\n1,2,tea\n2,3,tea\n2,4,jam\n",
        "order_id,item_id,pizza\n1,1,jam\n1,2,tea\n2,3,tea\n2,4,jam\n",
        "order_id,code,product\n1,X,jam\n1,X,tea\n2,X,tea\n2,X,jam\n2,X,JAM \n",
        "transaction id,order id,item\n11,1,jam\n12,1,tea\n13,2,tea\n14,2,jam\n",
        "transaction id,order,item\n11,1,jam\n12,1,tea\n13,2,tea\n14,2,jam\n",
        "id,items\n1,jam\n1,tea\n2,tea\n2,jam\n",
        "receipt,pos_no,what,paid by\n1,1,jam,card\n1,1,tea,card\n2,1,tea,cash\n2,1,jam,cash\n",
    ],
)
def test_a_column_that_is_unique_or_constant_is_neither_item_nor_receipt(db, text):
    load(db, text)
    assert baskets(db, "lower(code)") == [["jam", "tea"]] * 2


@pytest.mark.slow
def test_an_amount_may_be_a_count_or_a_price(db):
    load(db, "receipt,item,amount,price\n1,tea,1,2.5\n1,jam,2,3\n2,tea,1,2.5\n")
    hams = "".join(f"{n + 2},ham,{n},4.5\n" for n in (1, 2, 3, 4))
    load(db, f"receipt,item,qty,amount\n{hams}7,egg,1,2\n")
    assert totals(db)[3] == 11 + 45 + 2


@pytest.mark.slow
def test_one_stop_settles_every_doubt(db, cli):
    text = (
        "member no;date;item;price\n7;01/02/2024;tea;1,234\n7;01/02/2024;jam;2\n8;02/02/2024;;x\n"
    )
    message = cli.refusal(
        "load", write("my sales.csv", text + "9;02/02/2024;ham;y\n"), "--db", "x.db"
    )
    for part in ("--receipt 'member no'", "--date-format dmy", "--decimal comma", "--item item"):
        assert part.replace("'", "") in message.splitlines()[-1].replace("'", "").replace('"', "")
    assert "skips 2 (1 malformed, 1 no item)" in message
    assert "1 new receipt" in follow(cli, message).out
    assert Path("x.db").exists()


@pytest.mark.slow
def test_a_folders_stop_covers_its_files_or_names_the_one(db, cli):
    Path("days").mkdir()
    for day in (13, 14):
        write(f"days/{day}.csv", f"member no,date,item\n7,2024-03-{day},tea\n")
    follow(cli, cli.refusal("load", "days"))
    assert totals(db)[0] == 2
    write("days/other.csv", "client id,item\n8,jam\n")
    message = cli.refusal("load", "days")
    assert "your command again" in message
    follow(cli, message)
    cli("load", "days")
    assert totals(db)[0] == 3


@pytest.mark.slow
def test_skipping_says_how_much_would_go(db, cli):
    message = refusal(db, "receipt,item,qty\n1,tea,1\n2,jam,x\n3,ham,1\n")
    assert "leave out 1 of 3 rows" in message
    follow(cli, message)
    assert baskets(db) == [["ham"], ["tea"]]


def test_a_frames_stop_gives_keywords(db):
    lines = [{"member no": 7, "item": "tea"}]
    with pytest.raises(Exception, match=r"load\(\.\.\., receipt=\['member no'\], item='item'"):
        db.load(lines)


def test_unused_columns_are_named(db):
    text = "receipt,item,date,Ship Date,Profit,packs,zip id\n"
    text += "1,tea,2024-03-01,2024-03-04,1.25,1,90210\n1,jam,2024-03-01,2024-03-04,0.5,2,90210\n"
    note = "Not used: Ship Date (dates); Profit (money); packs (quantities)"
    assert load(db, text).notes == [note]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("receipt,item,at\n1,tea,09:00\n", {"time": "at"}),
        ("receipt,item\n1,tea\n", {"date_format": "dmy"}),
        ("receipt,item\n1,tea\n", {"decimal": "comma"}),
        ("receipt,item\n1,tea\n", {"sheet": "Sales"}),
        ("receipt,item\n1,tea\n", {"query": "select 1"}),
        ("receipt,item\n1,tea\n", {"skip_status": "open"}),
        ("receipt,item,off\n1,tea,1\n", {"discount": "off"}),
        ('receipt,items,paid\n1,"tea,jam",3\n', {"amount": "paid"}),
        ('receipt,items,n\n1,"tea,jam",3\n', {"quantity": "n"}),
        ('receipt,items,shelf\n1,"tea,jam",top\n', {"level": "shelf"}),
    ],
)
def test_an_option_is_never_ignored(db, text, options):
    [name] = options
    with pytest.raises(OptionError, match=f"--{name.replace('_', '-')}"):
        load(db, text, **options)


EXPORTS = {
    "Toast": (
        "Location,Order Id,Item Selection Id,Item Id,Master Id,Menu Item,Menu Group,Net Price,Qty\n"
        "Dock,1,11,101,7,Burger,Mains,9,1\nPier,2,12,102,7,Pier burger,Mains,9,1\n"
    ),
    "eBay (orders)": (
        ",,,,,,\nSales Record Number,Order Number,Item Number,Item Title,Quantity,Sold For,Sale Date\n"
        ",,,,,,\n1,11-1,,,2,$9.00,Oct-05-24\n1,11-1,7,Burger,1,$9.00,Oct-05-24\n"
        "2,11-2,7,Burger,3,$3.00,Oct-06-24\n\n2,record(s) downloaded,\nSeller ID : shop\n"
    ),
    "Odoo": (
        "Order Reference,Status,Order Lines/Product,Order Lines/Quantity,Order Lines/Unit Price,"
        "Order Lines/Discount (%)\nS1,Sales Order,Burger,1,10,10\nS2,Sales Order,,,,\n"
        ",,Burger,1,9,0\nS3,Quotation,Tea,1,1,0\n,,Jam,1,1,0\n"
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_known_exports(db, export):
    assert load(db, EXPORTS[export]).export == export
    assert totals(db) == (2, 1, 2, 18)
    if export == "Toast":
        assert rows(db, "select level, category from item_categories") == [("Menu Group", "Mains")]
    if export.startswith("eBay"):
        assert purchases(db, "day(occurred_at)") == [(5,), (6,)]


def test_a_choice_between_unrelated_columns_is_the_users(db):
    text = (
        "id_venta,canal,categoria\n1,Local,Calzado\n2,Online,Calzado\n3,Local,Hogar\n4,Local,Ropa\n"
    )
    assert "--item categoria" in refusal(db, text)


def test_names_with_commas_beside_a_unit_price_are_no_list(db):
    lines = "".join(f'{n},"Bike, {n % 2}",1,9\n' for n in range(6))
    load(db, "order no,item,quantity,unit price\n" + lines)
    assert totals(db) == (6, 2, 6, 54)


def test_a_column_of_customers_names_is_not_stored_but_pointed_out(db):
    file = write("a.csv", "receipt,item,customer\n1,Tea,Member One\n2,Jam,Member Two\n")
    assert "Not used: customer (customers, perhaps by name; --customer" in str(db.load(file)[0])
    assert rows(db, "select count(customer) from transactions") == [(0,)]
    assert "Not used" not in str(db.load(file, customer="customer")[0])
    assert rows(db, "select count(customer) from transactions") == [(2,)]
