CREATE TABLE department (id INTEGER PRIMARY KEY, name VARCHAR(40) NOT NULL, office VARCHAR(40), budget INTEGER);
CREATE TABLE skill (id INTEGER PRIMARY KEY, name VARCHAR(40) NOT NULL);
CREATE TABLE employee (id INTEGER PRIMARY KEY, name VARCHAR(60) NOT NULL, email VARCHAR(60),
department_id INTEGER REFERENCES department (id), job_title VARCHAR(40), start_date DATE, remote BOOLEAN, notes TEXT);
CREATE TABLE employee_skill (employee_id INTEGER REFERENCES employee (id), skill_id INTEGER REFERENCES skill (id));
CREATE TABLE expense (id INTEGER PRIMARY KEY, reference VARCHAR(10) NOT NULL, employee_id INTEGER REFERENCES employee (id),
purpose VARCHAR(60), amount INTEGER, status VARCHAR(10));
INSERT INTO department (name, office, budget) VALUES
('Engineering', 'Berlin', 900000), ('Finance', 'Dublin', 240000), ('Sales', 'Madrid', 410000),
('Sales Operations', NULL, 95000), ('Support', 'Dublin', NULL);
INSERT INTO skill (name) VALUES ('Excel'), ('German'), ('Python'), ('Spanish'), ('SQL');
INSERT INTO employee (name, email, department_id, job_title, start_date, remote, notes) VALUES
('Anna Keller', 'anna@example.com', 1, 'Developer', '2021-04-12', 1, 'Wants to transfer to the Lisbon office.'),
('Anna Kellerman', 'kellerman@example.com', 2, 'Controller', '2019-09-02', 0, NULL),
('Ben Carter', 'ben@example.com', 3, 'Account Manager', '2022-01-10', 0, NULL),
('Dara Murphy', NULL, 5, 'Support Agent', '2023-06-19', 1, NULL),
('Elif Demir', 'elif@example.com', 1, 'Team Lead', '2018-02-05', 0, NULL),
('Hugo Alvarez', 'hugo@example.com', 4, 'Analyst', '2024-03-18', 0, NULL),
('Jin Park', 'jin@example.com', 1, 'Developer', '2022-11-07', 1, NULL),
('Nadia Rahman', 'nadia@example.com', 2, NULL, '2020-08-24', 0, NULL),
('Oscar Lind', 'oscar@example.com', NULL, 'Intern', '2025-01-13', 0, NULL),
('Rosa Bianchi', 'rosa@example.com', 3, 'Sales Director', '2017-05-29', 1, NULL),
('Sam Whitfield', 'sam@example.com', 5, 'Support Agent', '2023-10-02', 0, NULL),
('Yusuf Aydin', 'yusuf@example.com', 1, 'Tester', '2024-07-01', 1, NULL);
INSERT INTO employee_skill VALUES (1, 2), (1, 3), (2, 1), (5, 5);
INSERT INTO expense (reference, employee_id, purpose, amount, status) VALUES
('EX-201', 3, 'Client dinner', 184, 'Approved'), ('EX-202', 1, 'Conference ticket', 650, 'Submitted'),
('EX-203', 10, 'Train to Valencia', 72, 'Approved'), ('EX-204', 3, 'Hotel', 310, 'Rejected'),
('EX-205', 7, 'Keyboard', 95, 'Submitted'), ('EX-206', 8, NULL, 18, 'Submitted'), ('EX-207', 5, 'Team lunch', 126, 'Approved');
