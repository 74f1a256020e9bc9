<?xml version="1.0" encoding="UTF-8"?>
<!-- Has the distribution in ${home} write its own JSON Schema and shell completion. -->
<project default="share">
  <macrodef name="write">
    <attribute name="file"/>
    <attribute name="command"/>
    <sequential>
      <exec executable="${home}/bin/stagecoach" output="${home}/share/@{file}" logError="true" failonerror="true">
        <env key="JAVA_HOME" value="${java.home}"/>
        <env key="STAGECOACH_CACHE" value="off"/>
        <arg line="@{command}"/>
      </exec>
    </sequential>
  </macrodef>

  <target name="share">
    <mkdir dir="${home}/share"/>
    <write file="pipeline.schema.json" command="stages --schema"/>
    <write file="completion.bash" command="completion"/>
  </target>
</project>
