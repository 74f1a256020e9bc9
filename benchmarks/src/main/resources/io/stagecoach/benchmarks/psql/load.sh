# Usage: sql PASSWORD URI STATEMENT
sql() {
    PGPASSWORD=$1 "$PSQL" --no-psqlrc --quiet --dbname "$2" --command "$3"
}
target='postgresql://{{target.database.user}}@{{target.address}}'
{{#fromCsv}}
sql "$TARGET_PASSWORD" "$target" '\copy {{target.name}} FROM pstdin WITH (FORMAT csv, HEADER)' <"$FILE"
{{/fromCsv}}
{{#fromPostgresql}}
source='postgresql://{{source.database.user}}@{{source.address}}'
sql "$SOURCE_PASSWORD" "$source" 'COPY {{source.name}} TO STDOUT WITH (FORMAT binary)' |
    sql "$TARGET_PASSWORD" "$target" 'COPY {{target.name}} FROM STDIN WITH (FORMAT binary)'
{{/fromPostgresql}}
