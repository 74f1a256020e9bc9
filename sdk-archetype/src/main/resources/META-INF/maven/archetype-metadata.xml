<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0"
                      name="Stagecoach stage library">
  <requiredProperties>
    <requiredProperty key="artifactId">
      <validationRegex>[a-z][a-z0-9]*(-[a-z0-9]+)*</validationRegex>
    </requiredProperty>
    <!-- The URL of an installation's sdk/ folder. -->
    <requiredProperty key="sdk"/>
  </requiredProperties>
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/main/java</directory>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/test/java</directory>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory>src/main/resources</directory>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes>
        <include>pipeline.yaml</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
