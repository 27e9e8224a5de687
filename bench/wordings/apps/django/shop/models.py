from django.db import models


def choices(*names: str) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class Product(models.Model):
    name = models.CharField(max_length=80)
    sku = models.CharField("SKU", max_length=20)
    category = models.CharField(max_length=20, choices=choices("Furniture", "Lighting", "Stationery"))
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.IntegerField(default=0)
    active = models.BooleanField(default=True)
    released = models.DateField("release date", null=True, blank=True)
    description = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class Customer(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField(blank=True)
    city = models.CharField(max_length=40, blank=True)
    tier = models.CharField(max_length=10, choices=choices("Standard", "Silver", "Gold"), default="Standard")
    newsletter = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Order(models.Model):
    number = models.CharField(max_length=10)
    customer = models.ForeignKey(Customer, models.CASCADE)
    status = models.CharField(max_length=10, choices=choices("Pending", "Paid", "Shipped", "Cancelled"))
    placed = models.DateField("placed on")
    gift = models.BooleanField("gift wrap", default=False)

    def __str__(self) -> str:
        return self.number


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    product = models.ForeignKey(Product, models.CASCADE)
    quantity = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.quantity} x {self.product}"
