#!/bin/sh
# Makes the class-data archives that shorten start-up. bin/stagecoach runs this in the background.
# Arguments: the java command, the installation, the command's jar, and an empty folder, in which top.jsa appears last.
java=$1 home=$2 jar=$3 folder=$4
mkdir "$folder/work" && cd "$folder/work" || exit

quietly() {
  nice -n 19 "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Dstagecoach.home="$home" -cp "$jar" "$@"
}

# The base holds the JDK's and the runtime's classes. On JDK 17 only a second archive, on top, can hold libraries'.
quietly -XX:DumpLoadedClassList=loaded io.stagecoach.cli.Rehearsal &&
  { grep -v -e '^@cp' -e ' source: ' loaded && grep -v '^#' "$home/lib/startup.classlist"; } >classes &&
  quietly -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile="$folder/base.jsa" &&
  quietly -XX:SharedArchiveFile="$folder/base.jsa" -XX:ArchiveClassesAtExit=top.jsa io.stagecoach.cli.Rehearsal &&
  sync top.jsa "$folder/base.jsa" && mv top.jsa "$folder"

cd "${folder%/*}" || exit
rm -rf "$folder/work"
ls -td classes-* | tail -n +5 | while read -r old; do rm -rf "$old"; done
