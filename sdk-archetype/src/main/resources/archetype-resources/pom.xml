<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.stagecoach</groupId>
    <artifactId>sdk-parent</artifactId>
    <version>@project.version@</version>
    <relativePath/>
  </parent>
  <groupId>${groupId}</groupId>
  <artifactId>${artifactId}</artifactId>
  <version>${version}</version>
  <dependencies>
    <!-- What you add here is packed into the archive. -->
  </dependencies>
  <repositories>
    <repository>
      <id>stagecoach</id>
      <url>${sdk}</url>
    </repository>
  </repositories>
</project>
