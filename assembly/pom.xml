<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.stagecoach</groupId>
    <artifactId>stagecoach-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>assembly</artifactId>
  <description>The distribution, and tests of it as a whole</description>

  <properties>
    <banned.module>none</banned.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>cli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>stage-file</artifactId>
      <version>${project.version}</version>
      <type>tar.gz</type>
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
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>example-counter</artifactId>
      <version>${project.version}</version>
      <type>tar.gz</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>sdk-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.stagecoach</groupId>
      <artifactId>test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>class-path-for-the-launcher</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>jars-that-the-tests-libraries-pack</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/test-libraries</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>com.h2database</groupId>
                  <artifactId>h2</artifactId>
                  <version>2.3.232</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.h2database</groupId>
                  <artifactId>h2</artifactId>
                  <version>2.5.252</version>
                </artifactItem>
                <artifactItem>
                  <groupId>io.netty</groupId>
                  <artifactId>netty-common</artifactId>
                  <version>4.1.118.Final</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.slf4j</groupId>
                  <artifactId>slf4j-api</artifactId>
                  <version>1.7.36</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.slf4j</groupId>
                  <artifactId>slf4j-api</artifactId>
                  <version>2.0.17</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
          <execution>
            <id>runtime-jars</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <includeTypes>jar</includeTypes>
              <outputDirectory>${project.build.directory}/copied</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>lib-and-sdk-folders</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="v" value="${project.version}"/>
                <property name="sdk" value="${project.build.directory}/sdk/io/stagecoach"/>
                <delete dir="${project.build.directory}/stagecoach"/>
                <delete dir="${project.build.directory}/lib"/>
                <move file="${project.build.directory}/copied" tofile="${project.build.directory}/lib"/>
                <exec executable="${java.home}/bin/java" failonerror="true">
                  <arg value="-cp"/>
                  <arg pathref="maven.runtime.classpath"/>
                  <arg file="src/build/AddStackMaps.java"/>
                  <arg file="${project.build.directory}/lib"/>
                </exec>
                <delete dir="${sdk}"/>
                <copy file="../pom.xml" tofile="${sdk}/stagecoach-parent/${v}/stagecoach-parent-${v}.pom"/>
                <copy file="../sdk-api/pom.xml" tofile="${sdk}/sdk-api/${v}/sdk-api-${v}.pom"/>
                <copy file="${io.stagecoach:sdk-api:jar}" tofile="${sdk}/sdk-api/${v}/sdk-api-${v}.jar"/>
                <copy file="../sdk-processor/pom.xml" tofile="${sdk}/sdk-processor/${v}/sdk-processor-${v}.pom"/>
                <copy file="${io.stagecoach:sdk-processor:jar}" tofile="${sdk}/sdk-processor/${v}/sdk-processor-${v}.jar"/>
                <!-- Dated before the classes, or javac would compile these when a wildcard puts both jars on its path. -->
                <zip destfile="${sdk}/sdk-api/${v}/sdk-api-${v}-sources.jar" basedir="../sdk-api/src/main/java"
                     excludes="module-info.java" modificationtime="2000-01-01T00:00:00"/>
                <checksum algorithm="SHA-1" fileext=".sha1">
                  <fileset dir="${sdk}"/>
                </checksum>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>archive</id>
            <configuration>
              <finalName>stagecoach</finalName>
              <attach>false</attach>
              <descriptors>
                <descriptor>src/assembly/distribution.xml</descriptor>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
