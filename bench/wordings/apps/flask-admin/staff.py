import os

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
app.config.update(SECRET_KEY="sample-data-only", SQLALCHEMY_DATABASE_URI="sqlite:///" + os.path.abspath("staff.db"))
db = SQLAlchemy(app)
with app.app_context():
    db.reflect()


class Named:
    name: str

    def __str__(self) -> str:
        return self.name


class Department(Named, db.Model):
    __table__ = db.metadata.tables["department"]


class Skill(Named, db.Model):
    __table__ = db.metadata.tables["skill"]


class Employee(Named, db.Model):
    __table__ = db.metadata.tables["employee"]
    department = db.relationship(Department)
    skills = db.relationship(Skill, secondary="employee_skill", order_by=Skill.name)


class Expense(db.Model):
    __table__ = db.metadata.tables["expense"]
    employee = db.relationship(Employee)


class Employees(ModelView):
    column_list = ["name", "email", "department", "job_title", "start_date", "remote"]
    form_columns = column_list + ["skills", "notes"]
    column_details_list = form_columns
    column_searchable_list = ["name", "email"]
    column_filters = ["job_title", "start_date", "remote"]
    can_view_details = can_export = can_set_page_size = True
    page_size = 10


class Expenses(ModelView):
    column_list = form_columns = ["reference", "employee", "purpose", "amount", "status"]
    column_editable_list = ["amount"]
    column_filters = ["purpose", "amount", "status"]
    form_choices = {"status": [(name, name) for name in ("Submitted", "Approved", "Rejected")]}
    can_export = True


class Dialogs(ModelView):
    create_modal = edit_modal = True


admin = Admin(app, "Staff Desk", template_mode="bootstrap4")
admin.add_view(Employees(Employee, db.session, "Employees"))
admin.add_view(Expenses(Expense, db.session, "Expenses"))
admin.add_view(Dialogs(Department, db.session, "Departments", category="Setup"))
admin.add_view(Dialogs(Skill, db.session, "Skills", category="Setup"))
app.run("127.0.0.1", int(os.environ["PORT"]))
