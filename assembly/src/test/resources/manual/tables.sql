CREATE TABLE orders (id int PRIMARY KEY, status text, day date, updated_at timestamp NULL, order_id int, customer_id int);
CREATE TABLE customers (customer_id int PRIMARY KEY, name text, updated_at timestamp NULL);
CREATE TABLE order_lines (id int PRIMARY KEY, updated_at timestamp NULL);
CREATE TABLE "user" (id int PRIMARY KEY, name text, age int);
CREATE TABLE hobby (name varchar(20) PRIMARY KEY, hobby text);
CREATE TABLE stock (item varchar(20) PRIMARY KEY, units int);
CREATE TABLE readings (tagname text, time timestamp NULL, value double precision, status text);
INSERT INTO customers VALUES (7, 'Ann', '2027-01-02 03:04:05');
INSERT INTO order_lines VALUES (1, '2027-01-02 03:04:05');
INSERT INTO "user" VALUES (1, 'Ann', 40), (2, 'Bob', 9), (3, 'Cy', 30);
INSERT INTO hobby VALUES ('Ann', 'chess');
INSERT INTO stock VALUES ('pen', 10)
