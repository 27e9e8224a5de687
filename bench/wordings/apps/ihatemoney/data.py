"""Writes or prints the project, its participants and its bills."""

import datetime
import sqlite3
import sys

PEOPLE = {"Ada": 1, "Bruno": 1, "Chen": 2, "Dana": 1, "Daniela": 1, "Emil": 1}
BILLS = [
    (28, "Groceries", "Ada", 84.2, ""),
    (26, "Groceries for party", "Bruno", 132.5, "Ada Bruno Chen"),
    (24, "Electricity March", "Chen", 96, ""),
    (21, "Train tickets", "Dana", 58, "Dana Daniela"),
    (19, "Internet", "Daniela", 39.9, ""),
    (16, "Pizza night", "Bruno", 47, "Ada Bruno Dana"),
    (14, "Desk lamp", "Ada", 24, "Chen"),
    (12, "Desk lamp XL", "Ada", 41, "Bruno"),
    (9, "Plumber", "Chen", 180, ""),
    (7, "Cinema", "Dana", 33, "Ada Dana"),
    (4, "Electricity February", "Chen", 104, ""),
    (2, "Cleaning supplies", "Daniela", 18.75, ""),
]
STATE = """
select printf('project %s | %s | %s | %s', name, contact_email, default_currency, logging_preference) from project
union all select printf('person %s | %g | %s', name, weight, iif(activated, 'active', 'inactive')) from person
union all select printf('bill %s | %s | %.2f | payer %d | for %s | %s', what, date, amount, payer_id,
    (select group_concat(person_id) from (select person_id from billowers where bill_id = bill.id order by 1)),
    iif(external_link != '', external_link, 'no link')) from bill
"""


def seed() -> None:
    from ihatemoney.models import Bill, Person, Project, db
    from ihatemoney.run import create_app
    from werkzeug.security import generate_password_hash

    with create_app().app_context():
        code = generate_password_hash("correct-horse-9", "pbkdf2:sha256:1000")
        project = Project(id="ada", name="Maple Street Flat", password=code, contact_email="ada@example.com", default_currency="XXX")
        db.session.add(project)
        people = {name: Person(name=name, weight=weight, project=project) for name, weight in PEOPLE.items()}
        db.session.add_all(people.values())
        db.session.commit()
        for day, what, payer, amount, names in reversed(BILLS):
            owers = [people[name] for name in names.split() or list(PEOPLE)[:5]]
            date = datetime.date(2024, 3, day)
            bill = Bill(amount=amount, date=date, what=what, payer_id=people[payer].id, owers=owers,
                        original_currency="XXX", project_default_currency="XXX")
            bill.creation_date = date
            db.session.add(bill)
            db.session.commit()
    with sqlite3.connect("budget.db") as con:
        con.execute("update \"transaction\" set issued_at = datetime('2024-03-29 09:00', id || ' minutes')")


if sys.argv[1] == "seed":
    seed()
else:
    for (line,) in sqlite3.connect("budget.db").execute(STATE):
        print(line)
