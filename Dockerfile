FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system tumbler \
    && install --directory --owner tumbler --mode 700 /data
USER tumbler
ENV TUMBLER_DB=/data/tumbler.db
VOLUME /data
CMD ["tumbler", "run", "--login-gap", "120"]
