"""Serves a plugin to Tidings: go-plugin's handshake, mutual TLS, the health service and the calls of plugin.proto.

It uses grpclib, whose TLS is Python's own. The host's certificate has a P-521 key, which grpcio's TLS refuses.
"""

import asyncio
import base64
import contextlib
import json
import os
import ssl
import sys
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Protocol

import plugin_pb2 as pb
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from google.protobuf.empty_pb2 import Empty
from grpclib.const import Cardinality, Handler, Status
from grpclib.exceptions import GRPCError
from grpclib.health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpclib.server import Server, Stream


class UnfitError(Exception):
    """A fold's data is too poor to learn from. The host skips that fold."""


@dataclass(frozen=True)
class Job:
    """A whole request to fit or to score."""

    input: pb.Input
    params: dict[str, Any]
    artifact: Path
    report: Callable[[str, int, int], None]
    """Tells the user the stage, and how much is done of a total. It raises once the host has cancelled."""


class Plugin(Protocol):
    def describe(self) -> pb.Description: ...
    def plan(self, params: dict[str, Any]) -> pb.PlanResponse: ...
    def fit(self, job: Job) -> list[pb.Finding]: ...
    def score(self, job: Job) -> list[pb.Score]: ...


class Service:
    def __init__(self, plugin: Plugin) -> None:
        self.plugin, self.done = plugin, asyncio.Event()

    def __mapping__(self) -> dict[str, Handler]:
        plugin, calls = self.plugin, "/tidings.plugin.v1.Plugin/"
        return {
            calls + "Describe": unary(
                lambda _: pb.DescribeResponse(plugins=[plugin.describe()]), pb.DescribeRequest, pb.DescribeResponse
            ),
            calls + "Plan": unary(lambda r: plugin.plan(json.loads(r.params_json)), pb.PlanRequest, pb.PlanResponse),
            calls + "Fit": streamed(lambda job: pb.Output(findings=plugin.fit(job))),
            calls + "Score": streamed(lambda job: pb.Output(scores=plugin.score(job))),
            "/grpc.health.v1.Health/Check": unary(
                lambda _: HealthCheckResponse(status=HealthCheckResponse.SERVING),
                HealthCheckRequest,
                HealthCheckResponse,
            ),
            "/plugin.GRPCController/Shutdown": Handler(self.shut_down, Cardinality.UNARY_UNARY, Empty, Empty),
        }

    async def shut_down(self, stream: Stream[Empty, Empty]) -> None:
        await stream.send_message(Empty())
        self.done.set()


async def in_thread(work: Callable[[Any], Any], request: object) -> object:
    """Leaves the event loop free to answer the host, and gives the user the message of an exception."""
    try:
        return await asyncio.to_thread(work, request)
    except UnfitError as error:
        raise GRPCError(Status.FAILED_PRECONDITION, str(error)) from error
    except Exception as error:
        traceback.print_exc()
        raise GRPCError(Status.UNKNOWN, f"{type(error).__name__}: {error}") from error


def unary(work: Callable[[Any], object], request: type, reply: type) -> Handler:
    async def handle(stream: Stream[Any, Any]) -> None:
        await stream.send_message(await in_thread(work, await stream.recv_message()))

    return Handler(handle, Cardinality.UNARY_UNARY, request, reply)


def streamed(work: Callable[[Job], pb.Output]) -> Handler:
    async def handle(stream: Stream[Any, Any]) -> None:
        whole, loop = pb.Input(), asyncio.get_running_loop()
        async for part in stream:
            whole.MergeFrom(part)

        def report(stage: str, done: int, total: int) -> None:
            progress = pb.Output(progress=pb.Progress(stage=stage, done=done, total=total))
            asyncio.run_coroutine_threadsafe(stream.send_message(progress), loop).result()

        job = Job(whole, json.loads(whole.job.params_json), Path(whole.job.artifact), report)
        await stream.send_message(await in_thread(work, job))

    return Handler(handle, Cardinality.STREAM_STREAM, pb.Input, pb.Output)


def mutual_tls(host_certificate: str) -> tuple[ssl.SSLContext, bytes]:
    """Returns a context that admits the host alone, and the new certificate by which the host will know the plugin."""
    key, now = ec.generate_private_key(ec.SECP384R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(minutes=1))
        .not_valid_after(now + timedelta(days=365))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA384())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.verify_mode, context.minimum_version = ssl.CERT_REQUIRED, ssl.TLSVersion.TLSv1_3
    context.load_verify_locations(cadata=host_certificate)
    context.set_alpn_protocols(["h2"])
    pem = serialization.Encoding.PEM
    with tempfile.NamedTemporaryFile(buffering=0) as file:  # ssl reads a key only from a file
        file.write(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        file.write(certificate.public_bytes(pem))
        context.load_cert_chain(file.name)
    return context, certificate.public_bytes(serialization.Encoding.DER)


async def listen(plugin: Plugin) -> None:
    parent, service = os.getppid(), Service(plugin)
    context, certificate = mutual_tls(os.environ["PLUGIN_CLIENT_CERT"])
    with tempfile.TemporaryDirectory(dir=os.environ.get("PLUGIN_UNIX_SOCKET_DIR")) as folder:
        await Server([service]).start(path=f"{folder}/socket", ssl=context)
        # go-plugin's version, the contract's, the address, the protocol and the certificate
        handshake = f"1|1|unix|{folder}/socket|grpc|{base64.b64encode(certificate).decode().rstrip('=')}"
        print(handshake, file=sys.__stdout__, flush=True)
        while os.getppid() == parent and not service.done.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(service.done.wait(), 0.2)
    os._exit(0)  # without waiting for a job's thread


def serve(plugin: Plugin) -> None:
    """Answers the host until it is done or gone. From here on, whatever is printed is the run's log."""
    if os.environ.get("TIDINGS_PLUGIN") != "dated-text":
        sys.exit("This is a plugin, which Tidings starts; try: tidings plugins check " + sys.argv[0])
    sys.stdout = sys.stderr
    asyncio.run(listen(plugin))
