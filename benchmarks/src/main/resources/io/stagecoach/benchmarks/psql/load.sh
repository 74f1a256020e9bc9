# Usage: sql PASSWORD URI STATEMENT
sql() {
    PGPASSWORD=$1 "$PSQL" --no-psqlrc --quiet --dbname "$2" --command "$3"
}
target='postgresql://{{target.database.user}}@{{target.address}}'
{{#fromCsv}}
sql "$TARGET_PASSWORD" "$target" '\copy {{target.name}} FROM pstdin WITH (FORMAT csv, HEADER)' <"$FILE"
{{/fromCsv}}
{{#fromBinaryFile}}
sql "$TARGET_PASSWORD" "$target" '\copy {{target.name}} FROM pstdin WITH (FORMAT binary)' <"$FILE"
exit
{{/fromBinaryFile}}
{{#upsert}}
sql "$TARGET_PASSWORD" "$target" 'INSERT INTO {{target.name}} SELECT * FROM {{source.name}} ON CONFLICT (id)
    DO UPDATE SET {{#values}}{{^-first}}, {{/-first}}{{name}} = excluded.{{name}}{{/values}}'
exit
{{/upsert}}
{{#fromPostgresql}}
source='postgresql://{{source.database.user}}@{{source.address}}'
sql "$SOURCE_PASSWORD" "$source" 'COPY {{source.name}} TO STDOUT WITH (FORMAT binary)' |
    sql "$TARGET_PASSWORD" "$target" 'COPY {{target.name}} FROM STDIN WITH (FORMAT binary)'
{{/fromPostgresql}}
