#!/usr/bin/env python3
"""Takes the command line of DataX's launcher, and becomes `stagecoach run`. It runs on Python 2.7 and 3."""
import argparse
import os
import shlex
import sys


class Parser(argparse.ArgumentParser):
    def error(self, message):
        self.print_usage(sys.stderr)
        self.exit(1, "datax.py: %s\n" % message)


def joined(arguments):
    """Ties -p and -j to their values, which start with a dash and would pass for options."""
    names = {"-p": "--params", "--params": "--params", "-j": "--jvm", "--jvm": "--jvm"}
    rest = iter(arguments)
    return [names[word] + "=" + next(rest, "") if word in names else word for word in rest]


def main():
    parser = Parser(description="Runs a DataX job with Stagecoach.")
    parser.add_argument("job", nargs="?", help="the job's file")
    parser.add_argument("-p", "--params", default="", help='the variables of the job, as "-Dx=1 -Dy=2"')
    parser.add_argument("-j", "--jvm", default="", help="options for the JVM; -D among them sets a variable too")
    parser.add_argument("--jobid", help="has no effect")
    parser.add_argument("-m", "--mode", choices=["standalone", "local"], help="has no effect")
    parser.add_argument("--loglevel", default="info", help="debug and trace show more")
    parser.add_argument("-d", "--debug", action="store_true", help="lets a debugger attach at port 9999 of this machine")
    parser.add_argument("-r", "--reader", help="is refused: there are no templates")
    parser.add_argument("-w", "--writer", help="the same")
    given = parser.parse_args(joined(sys.argv[1:]))
    if given.reader or given.writer:
        parser.error("there are no job templates; docs/datax.md lists each plugin's parameters")
    if not given.job:
        parser.error("name a job file")
    if given.job.startswith(("http://", "https://")):
        parser.error("a job must be a file; download it first")
    try:
        jvm, params = shlex.split(given.jvm), shlex.split(given.params)
    except ValueError:
        parser.error("a quote in -p or -j is never closed")
    if not all(word.startswith("-") for word in params):
        parser.error("each word of -p is -Dname=value. Put a value with spaces in quotes.")

    launcher = os.path.join(os.path.dirname(os.path.realpath(__file__)), "stagecoach")
    command = [launcher, "run", "--as-datax"]
    command += ["--param=" + (word if "=" in word else word + "=")[2:] for word in jvm + params if word.startswith("-D")]
    if given.loglevel.lower() in ("debug", "trace", "all"):
        command.append("--verbose")
    options = [word for word in jvm if len(word.split()) == 1] + [word for word in params if not word.startswith("-D")]
    if given.debug:
        options.append("-agentlib:jdwp=transport=dt_socket,server=y,address=localhost:9999")
    os.environ["JAVA_OPTS"] = " ".join([os.environ.get("JAVA_OPTS", "")] + options).strip()
    os.execv(launcher, command + ["--", given.job])


if __name__ == "__main__":
    main()
