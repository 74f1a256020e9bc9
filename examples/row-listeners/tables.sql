CREATE TABLE user_info_src (id varchar(36) PRIMARY KEY, name varchar(50));
CREATE TABLE user_info_dest (id varchar(36) PRIMARY KEY, name int);
CREATE TABLE user_info_dest_error (id varchar(36), name varchar(50));
INSERT INTO user_info_src VALUES ('first', '1'), ('second', 'bbb');
