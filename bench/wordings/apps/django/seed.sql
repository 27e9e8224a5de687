INSERT INTO shop_product (name, sku, category, price, stock, active, released, description) VALUES
('Desk Lamp', 'LT-100', 'Lighting', 34.5, 42, 1, '2024-03-12', 'Warm white LED. Ships with a spare bulb.'),
('Desk Lamp XL', 'LT-110', 'Lighting', 49, 7, 1, '2024-06-01', ''),
('Floor Lamp', 'LT-200', 'Lighting', 89, 0, 0, NULL, ''),
('Bookshelf', 'FN-310', 'Furniture', 129, 12, 1, '2023-11-20', ''),
('Office Chair', 'FN-120', 'Furniture', 215, 18, 1, '2024-01-15', ''),
('Filing Cabinet', 'FN-450', 'Furniture', 159.9, 3, 0, NULL, ''),
('Standing Desk', 'FN-500', 'Furniture', 480, 5, 1, '2024-09-09', ''),
('Notebook A4', 'ST-014', 'Stationery', 6.2, 240, 1, NULL, ''),
('Notebook A5', 'ST-015', 'Stationery', 4.8, 310, 1, NULL, ''),
('Gel Pen', 'ST-030', 'Stationery', 1.95, 800, 1, NULL, ''),
('Stapler', 'ST-077', 'Stationery', 11, 64, 1, NULL, ''),
('Cork Board', 'ST-090', 'Stationery', 22, 26, 1, NULL, ''),
('Whiteboard', 'ST-091', 'Stationery', 58, 9, 1, NULL, '');
INSERT INTO shop_customer (name, email, city, tier, newsletter) VALUES
('Maria Santos', 'maria@example.com', 'Lisbon', 'Gold', 1),
('Mario Santos', 'mario@example.com', 'Porto', 'Standard', 0),
('Ingrid Berg', 'ingrid@example.org', 'Bergen', 'Silver', 1),
('Tom Okafor', '', 'Leeds', 'Standard', 0),
('Priya Nair', 'priya@example.net', '', 'Gold', 0),
('Chen Wei', 'chen@example.com', 'Lyon', 'Silver', 1),
('Lucas Meyer', 'lucas@example.org', 'Basel', 'Standard', 0);
INSERT INTO shop_order (number, customer_id, status, placed, gift) VALUES
('SO-1011', 1, 'Shipped', '2025-01-14', 0), ('SO-1012', 3, 'Shipped', '2025-01-28', 1),
('SO-1013', 4, 'Cancelled', '2025-02-03', 0), ('SO-1014', 5, 'Paid', '2025-02-17', 0),
('SO-1015', 1, 'Pending', '2025-03-02', 1), ('SO-1016', 6, 'Paid', '2025-03-09', 0),
('SO-1017', 2, 'Pending', '2025-03-21', 0);
INSERT INTO shop_line (order_id, product_id, quantity) VALUES
(4, 1, 2), (4, 5, 1), (4, 9, 12), (1, 7, 1), (2, 4, 2), (3, 2, 1), (5, 10, 30), (6, 1, 1), (7, 8, 5);
INSERT INTO auth_group (name) VALUES ('Sales'), ('Warehouse');
