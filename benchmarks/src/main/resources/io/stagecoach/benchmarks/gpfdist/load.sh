# Serves $FILE by Greenplum's own gpfdist on a free port of the loopback address, and loads it.
set -eu
: >gpfdist.log
"$GPFDIST" -b 127.0.0.1 -p 18000 -P 18999 -m 1048576 -d "${FILE%/*}" >gpfdist.log 2>&1 &
server=$!
trap 'kill -KILL "$server"; wait' EXIT
until port=$(sed -n 's/^Serving HTTP on port \([0-9]*\),.*/\1/p' gpfdist.log) && [ -n "$port" ]; do
    kill -0 "$server"
    sleep 0.005
done
psql --no-psqlrc --quiet --command "CREATE EXTERNAL TEMPORARY TABLE feed (LIKE loaded)
    LOCATION ('gpfdist://127.0.0.1:$port/${FILE##*/}') FORMAT 'text'; INSERT INTO loaded SELECT * FROM feed"
