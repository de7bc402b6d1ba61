@rem The scripts in package.json start with "exec", so that signals reach Node. This stands in for it on Windows.
@%*
