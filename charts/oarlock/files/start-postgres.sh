# Starts the trial database. It stands in for the image's entry point, which sets the password only on an empty volume.
if [ ! -d "$PGDATA" ]; then
  # Made aside and renamed, so that a pod that is killed halfway starts over.
  rm -rf "$PGDATA.new"
  initdb --pgdata "$PGDATA.new" --username oarlock --encoding UTF8 --no-locale --auth scram-sha-256 \
    --auth-local trust --pwfile /run/password/password --no-instructions
  echo "host all all all scram-sha-256" >>"$PGDATA.new/pg_hba.conf"
  echo "CREATE DATABASE oarlock" | postgres --single -D "$PGDATA.new" -c exit_on_error=on postgres >/dev/null
  mv "$PGDATA.new" "$PGDATA"
fi
# The pod's fsGroup may have opened the folder to the group, which PostgreSQL refuses.
chmod 700 "$PGDATA"
# After a crash this names a pid that another process of the new container may have.
rm -f "$PGDATA/postmaster.pid"
# The volume outlives an uninstall and the Secret does not, so the Secret's password wins at every start.
printf "ALTER ROLE oarlock PASSWORD '%s'\n" "$(sed "s/'/''/g" /run/password/password)" |
  postgres --single -c exit_on_error=on -c log_min_error_statement=panic oarlock >/dev/null
exec postgres -c "listen_addresses=*" -c unix_socket_directories=/run/postgresql
