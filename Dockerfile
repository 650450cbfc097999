ARG PYTHON_IMAGE=python:3.11-slim

FROM ${PYTHON_IMAGE} AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY templates templates
# pip compiles the bytecode now, which a read-only file system could not keep later.
RUN python -m venv --without-pip /opt/kubewhy \
    && python -m pip --python /opt/kubewhy install --no-cache-dir --constraint constraints.txt .

FROM ${PYTHON_IMAGE}
# The home folder may hold a kubeconfig, and some platforms assign another user ID.
RUN useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin kubewhy \
    && chmod 755 /home/kubewhy
COPY --from=build /opt/kubewhy /opt/kubewhy
ENV PATH=/opt/kubewhy/bin:$PATH \
    HOME=/home/kubewhy \
    PYTHONUNBUFFERED=1 \
    KUBEWHY_HOST="*"
# A number, so that the kubelet can verify runAsNonRoot. Only /tmp has to be writable.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["kubewhy"]
CMD ["serve"]
