from django.contrib import admin
from django.urls import path

from .models import Customer, Line, Order, Product


class Lines(admin.TabularInline):
    model = Line
    extra = 0


admin.site.register(
    Product,
    list_display=["name", "sku", "category", "price", "stock", "active"],
    list_editable=["stock"],
    list_filter=["category", "active"],
    search_fields=["name", "sku"],
    ordering=["name"],
    list_per_page=10,
)
admin.site.register(
    Customer,
    list_display=["name", "email", "city", "tier", "newsletter"],
    list_filter=["tier", "newsletter"],
    search_fields=["name", "email", "city"],
    radio_fields={"tier": admin.HORIZONTAL},
    ordering=["name"],
)
admin.site.register(
    Order,
    list_display=["number", "customer", "status", "placed", "gift"],
    list_filter=["status"],
    search_fields=["number", "customer__name"],
    autocomplete_fields=["customer"],
    date_hierarchy="placed",
    inlines=[Lines],
)
urlpatterns = [path("admin/", admin.site.urls)]
