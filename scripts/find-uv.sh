# Sourced by the other scripts, with $root set. Sets $uv, installing it into .tools/uv if need be.

if command -v uv >/dev/null 2>&1 && uv --version >/dev/null 2>&1; then
    uv=uv
else
    uv=$root/.tools/uv/bin/uv
    if ! "$uv" --version >/dev/null 2>&1; then
        echo "Installing uv into $root/.tools/uv" >&2
        python=$(command -v python3 || command -v python) || {
            echo "Python 3.15 or later is needed." >&2
            exit 1
        }
        "$python" -m venv --clear "$root/.tools/uv" >&2
        "$root/.tools/uv/bin/python" -m pip install --quiet uv >&2
    fi
fi
