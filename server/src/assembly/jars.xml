<?xml version="1.0" encoding="UTF-8"?>
<!-- What the distribution has in lib/server: the jars that the command does not bring. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>jars</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <scope>runtime</scope>
      <excludes>
        <exclude>com.fasterxml.jackson.core:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
