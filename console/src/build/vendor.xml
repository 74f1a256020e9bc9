<?xml version="1.0" encoding="UTF-8"?>
<!-- Takes the files that the console loads, and their licences, out of the libraries' jars. -->
<project default="vendor">
  <macrodef name="take">
    <attribute name="jar"/>
    <attribute name="into"/>
    <attribute name="files"/>
    <sequential>
      <unzip src="@{jar}" dest="${vendor}/@{into}">
        <patternset includes="**/LICENSE @{files}"/>
        <!-- Both kinds of jar keep a package in META-INF/resources/KIND/NAME/VERSION. -->
        <cutdirsmapper dirs="5"/>
      </unzip>
    </sequential>
  </macrodef>

  <target name="vendor">
    <delete dir="${vendor}"/>
    <take jar="${org.webjars.npm:preact:jar}" into="preact" files="**/dist/preact.module.js **/dist/hooks.module.js"/>
    <take jar="${org.mvnpm:htm:jar}" into="htm" files="**/dist/htm.module.js"/>
    <take jar="${org.mvnpm:yaml:jar}" into="yaml" files="**/browser/**/*.js"/>
    <take jar="${org.webjars.npm:dagre:jar}" into="dagre" files="**/dist/dagre.min.js"/>
    <take jar="${org.webjars.npm:uplot:jar}" into="uplot" files="**/dist/uPlot.esm.js **/dist/uPlot.min.css"/>
    <take jar="${org.webjars.npm:ace-builds:jar}" into="ace"
          files="**/css/ace.css **/src-min-noconflict/ace.js **/src-min-noconflict/ext-searchbox.js
                 **/src-min-noconflict/mode-yaml.js **/src-min-noconflict/mode-javascript.js
                 **/src-min-noconflict/mode-java.js **/src-min-noconflict/mode-groovy.js"/>
    <!-- A bare name would need an import map, which is an inline script that the server's policy forbids. -->
    <replace file="${vendor}/preact/hooks/dist/hooks.module.js" token='from"preact"'
             value='from"../../dist/preact.module.js"' encoding="UTF-8" failOnNoReplacements="true"/>
  </target>
</project>
