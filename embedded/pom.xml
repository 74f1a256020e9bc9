<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.stagecoach</groupId>
    <artifactId>stagecoach-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>embedded</artifactId>
  <description>The runtime and the bundled stage libraries, for a program that runs pipelines itself</description>

  <properties>
    <banned.module>none</banned.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-file</artifactId>
      <version>${project.version}</version>
      <type>tar.gz</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-transform</artifactId>
      <version>${project.version}</version>
      <type>tar.gz</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-script</artifactId>
      <version>${project.version}</version>
      <type>tar.gz</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-greenplum</artifactId>
      <version>${project.version}</version>
      <type>tar.gz</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>test-servers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The archives become one zip file, which the JDK can read by itself. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="libs" location="${project.build.directory}/libs"/>
                <property name="zip" location="${project.build.outputDirectory}/io/stagecoach/embedded/libraries.zip"/>
                <delete dir="${libs}"/>
                <delete file="${zip}"/>
                <untar src="${io.stagecoach:stage-file:tar.gz}" compression="gzip" dest="${libs}"/>
                <untar src="${io.stagecoach:stage-transform:tar.gz}" compression="gzip" dest="${libs}"/>
                <untar src="${io.stagecoach:stage-script:tar.gz}" compression="gzip" dest="${libs}"/>
                <untar src="${io.stagecoach:stage-greenplum:tar.gz}" compression="gzip" dest="${libs}"/>
                <zip destfile="${zip}" basedir="${libs}" compress="false" modificationtime="2000-01-01T00:00:00"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
