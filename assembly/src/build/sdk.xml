<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out the distribution's sdk/ folder, a Maven repository. The assembly's POM runs this. -->
<project name="sdk" default="repository" basedir="../..">
  <property name="root" location=".."/>
  <property name="group" location="${build}/sdk/io/stagecoach"/>

  <macrodef name="module">
    <attribute name="name"/>
    <sequential>
      <copy file="${root}/@{name}/pom.xml" tofile="${group}/@{name}/${version}/@{name}-${version}.pom"/>
      <copy file="${root}/@{name}/target/@{name}-${version}.jar" todir="${group}/@{name}/${version}"/>
    </sequential>
  </macrodef>

  <macrodef name="module-with-sources">
    <attribute name="name"/>
    <sequential>
      <module name="@{name}"/>
      <!-- Dated before the classes, or javac would compile these when a wildcard puts both jars on its path. -->
      <zip destfile="${group}/@{name}/${version}/@{name}-${version}-sources.jar" basedir="${root}/@{name}/src/main/java"
           excludes="module-info.java" modificationtime="2000-01-01T00:00:00"/>
    </sequential>
  </macrodef>

  <!-- Javadoc takes seconds, so a jar is kept until its module's sources change. -->
  <macrodef name="javadoc-jar" xmlns:unless="ant:unless">
    <attribute name="name"/>
    <sequential>
      <uptodate property="@{name}.documented" targetfile="${build}/javadoc/@{name}.jar">
        <srcfiles dir="${root}/@{name}/src/main/java"/>
      </uptodate>
      <sequential unless:set="@{name}.documented">
        <delete dir="${build}/javadoc/@{name}"/>
        <delete file="${build}/javadoc/@{name}.jar"/>
        <javadoc destdir="${build}/javadoc/@{name}" classpath="${classpath}" windowtitle="Stagecoach @{name}"
                 encoding="UTF-8" failonerror="true" useexternalfile="true">
          <fileset dir="${root}/@{name}/src/main/java" excludes="module-info.java"/>
          <arg line="-quiet -notimestamp -Xdoclint:none -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC"/>
        </javadoc>
        <zip destfile="${build}/javadoc/@{name}.jar" basedir="${build}/javadoc/@{name}"/>
      </sequential>
      <copy file="${build}/javadoc/@{name}.jar" tofile="${group}/@{name}/${version}/@{name}-${version}-javadoc.jar"/>
    </sequential>
  </macrodef>

  <target name="repository">
    <delete dir="${group}"/>
    <copy file="${root}/pom.xml" tofile="${group}/stagecoach-parent/${version}/stagecoach-parent-${version}.pom"/>
    <copy file="src/sdk/sdk-parent.pom" tofile="${group}/sdk-parent/${version}/sdk-parent-${version}.pom"/>
    <replace dir="${group}/sdk-parent" token="@version@" value="${version}" encoding="UTF-8"/>
    <module name="sdk-archetype"/>
    <module-with-sources name="sdk-api"/>
    <module-with-sources name="sdk-processor"/>
    <module-with-sources name="sdk-testkit"/>
    <module-with-sources name="datax-api"/>
    <module-with-sources name="embedded"/>
    <module-with-sources name="runtime"/>
    <module-with-sources name="security"/>
    <javadoc-jar name="sdk-api"/>
    <javadoc-jar name="sdk-testkit"/>
    <checksum algorithm="SHA-1" fileext=".sha1">
      <fileset dir="${group}"/>
    </checksum>
  </target>
</project>
