FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY app app
COPY static static
COPY templates templates
RUN python -m venv /opt/mlsteps && /opt/mlsteps/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/mlsteps /opt/mlsteps
ENV PATH="/opt/mlsteps/bin:$PATH" PORT=8000
USER 10001
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['PORT'] + '/healthz', timeout=5)"]
ENTRYPOINT ["mlsteps", "serve", "--host", "0.0.0.0"]
