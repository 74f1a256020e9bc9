CREATE TABLE orders (id bigint PRIMARY KEY, amount numeric(12,2), placed timestamp, due date, note text);
