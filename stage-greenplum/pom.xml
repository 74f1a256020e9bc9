<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.stagecoach</groupId>
    <artifactId>stagecoach-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>stage-greenplum</artifactId>
  <description>What Greenplum adds to the PostgreSQL dialect</description>

  <properties>
    <library.id>jdbc</library.id>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>sdk-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>sdk-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
      <version>5.4.4</version>
    </dependency>
    <dependency>
      <!-- The compiler warns unless it can read the annotations on pgJDBC's classes. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-jdbc</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>sdk-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>io.stagecoach</groupId>
              <artifactId>sdk-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
