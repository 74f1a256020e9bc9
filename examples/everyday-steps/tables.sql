-- For MySQL or MariaDB.
CREATE TABLE user (id int PRIMARY KEY, name varchar(20), age int, type int) CHARACTER SET utf8mb4;
INSERT INTO user VALUES
  (1, '小明', 90, 1), (3, '小兰', 92, 1), (4, '小爱', 93, 1), (5, '张三', 94, 1), (6, '李四', 95, 1), (7, '王五', 96, 1),
  (8, '赵六', 97, 1), (9, 'xiao ai', 22, 2), (10, 'wang wu ', 23, 2), (11, '小王,小七', 22, 3), (12, '小八,小九', 23, 3);
CREATE TABLE user2 (id int, name varchar(20), age int, type int) CHARACTER SET utf8mb4;
INSERT INTO user2 VALUES
  (7, '王五', 96, 1), (1, '小明', 90, 1), (5, '张三2', 94, 1), (3, '小兰', 92, 1), (6, '李四', 95, 1), (4, '小爱2', 93, 1);
CREATE TABLE hobby (id int PRIMARY KEY, name varchar(20), hobby varchar(20)) CHARACTER SET utf8mb4;
INSERT INTO hobby VALUES (1, '小明', '打篮球'), (2, '小兰', '踢足球');
CREATE TABLE greeted (id int, name varchar(20)) CHARACTER SET utf8mb4;
