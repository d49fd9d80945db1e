# scripts/release/image lays out the files that this copies.
FROM alpine:3
RUN apk add --no-cache ca-certificates curl git

ARG TARGETARCH
COPY ${TARGETARCH}/ /usr/local/
WORKDIR /site

# No ENTRYPOINT, since GitLab CI starts a shell in the image.
CMD ["zenrei", "--help"]
