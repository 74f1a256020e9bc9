<?xml version="1.0" encoding="UTF-8"?>
<!-- The client reads this setting from here only. Otherwise a server's exception has it make a folder to load jars from. -->
<configuration>
  <property>
    <name>hbase.use.dynamic.jars</name>
    <value>false</value>
  </property>
</configuration>
