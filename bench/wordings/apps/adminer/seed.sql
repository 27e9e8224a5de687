CREATE TABLE authors (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, country TEXT);
CREATE TABLE books (id INTEGER PRIMARY KEY AUTOINCREMENT, title VARCHAR(80) NOT NULL, author_id INTEGER REFERENCES authors (id),
genre VARCHAR(20), year INTEGER, copies INTEGER, shelf VARCHAR(8));
CREATE INDEX books_title ON books (title);
CREATE TABLE members (id INTEGER PRIMARY KEY AUTOINCREMENT, name VARCHAR(60) NOT NULL, email VARCHAR(60), city VARCHAR(40), joined DATE);
CREATE TABLE loans (id INTEGER PRIMARY KEY AUTOINCREMENT, book_id INTEGER REFERENCES books (id), member_id INTEGER REFERENCES members (id), due DATE);
CREATE TABLE loans_archive (id INTEGER PRIMARY KEY, book_id INTEGER, member_id INTEGER, returned DATE);
INSERT INTO authors (name, country) VALUES ('Mira Holt', 'Norway'), ('Jonas Abara', 'Nigeria'), ('Lena Voss', NULL), ('Paulo Reis', 'Brazil');
INSERT INTO books (title, author_id, genre, year, copies, shelf) VALUES
('The Salt Road', 1, 'Fiction', 2011, 3, 'A1'), ('The Salt Road II', 1, 'Fiction', 2014, 2, 'A1'),
('Winter Bees', 3, 'Nature', 2019, 1, 'C4'), ('A History of Maps', 2, 'History', 2005, 4, 'B2'),
('Night Ferry', 4, 'Crime', 2021, 5, NULL), ('Bread at Home', 3, 'Cooking', 2017, 2, 'D7'),
('Glass Harbour', 4, 'Crime', 2023, 6, 'A5'), ('Small Rivers', 2, NULL, 1998, 1, 'C2'),
('The Last Orchard', 1, 'Fiction', 2020, 3, 'A3'), ('Counting Stars', 2, 'Science', 2016, 2, 'E1');
INSERT INTO members (name, email, city, joined) VALUES
('Alice Moreau', 'alice@example.com', 'Nantes', '2022-03-14'), ('Alice Moran', 'moran@example.com', 'Cork', '2023-07-01'),
('Bruno Costa', NULL, 'Braga', '2021-11-23'), ('Greta Olsen', 'greta@example.org', 'Aarhus', '2024-02-09'),
('Imran Shah', 'imran@example.net', NULL, '2024-10-30'), ('Zoe Clarke', 'zoe@example.com', 'York', '2020-05-18');
INSERT INTO loans (book_id, member_id, due) VALUES (1, 1, '2025-04-02'), (5, 3, '2025-04-11'), (7, 4, '2025-04-19');
INSERT INTO loans_archive VALUES (1, 4, 6, '2024-12-05'), (2, 2, 1, '2025-01-16');
