<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.stagecoach</groupId>
    <artifactId>stagecoach-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>security</artifactId>
  <description>The policy file and the guard agent</description>

  <properties>
    <agent.jar>${project.build.directory}/${project.build.finalName}.jar</agent.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.11.1</version>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Premain-Class>io.stagecoach.security.Agent</Premain-Class>
              <Launcher-Agent-Class>io.stagecoach.security.Agent</Launcher-Agent-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <!-- The *IT classes run in a JVM that has this module's jar as its agent. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>"-javaagent:${agent.jar}" "-Djdk.net.hosts.file=${project.build.testOutputDirectory}/hosts" -XX:TieredStopAtLevel=1</argLine>
          <useModulePath>false</useModulePath>
          <systemPropertyVariables>
            <agent.jar>${agent.jar}</agent.jar>
          </systemPropertyVariables>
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

  <profiles>
    <profile>
      <id>second-jdk</id>
      <activation>
        <property>
          <name>env.STAGECOACH_TEST_JDK</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>second-jdk</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <jvm>${env.STAGECOACH_TEST_JDK}/bin/java</jvm>
                  <reportsDirectory>${project.build.directory}/failsafe-reports/second-jdk</reportsDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
