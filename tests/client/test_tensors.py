import numpy as np
import pytest
from affordant.client.tensors import decode, encode, encode_observation
from affordant.core.errors import AffordantError
from affordant.v1 import features_pb2 as pb
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays


@given(arrays(st.sampled_from(["<f4", ">f4", "<f8", "u1", ">i4", "<i8"]), array_shapes(min_dims=0, min_side=0)))
def test_arrays_survive_the_wire(array):
    sent = array.T
    received = decode(pb.Tensor.FromString(encode("x", sent).SerializeToString()))
    assert (received.shape, received.dtype.name) == (sent.shape, sent.dtype.name)
    np.testing.assert_array_equal(received, sent)


@pytest.mark.parametrize(
    ("tensor", "cause"),
    [
        (pb.Tensor(dtype="object", shape=[1], data=bytes(8)), "unknown dtype"),
        (pb.Tensor(dtype="float32", shape=[2**31, 2**31], data=bytes(8)), "8 bytes"),
    ],
)
def test_malformed_tensors_are_refused(tensor, cause):
    with pytest.raises(AffordantError, match=cause):
        decode(tensor)


@pytest.mark.parametrize("size", [0, 127, 128, 16_383, 16_384, 2**21])
def test_splicing_gives_the_message_that_protobuf_builds(size):
    data = np.random.default_rng(0).bytes(size)
    built = pb.Observation(features=[pb.Tensor(name=name, dtype="uint8", shape=[size], data=data) for name in "ab"])
    assert encode_observation(dict.fromkeys("ab", np.frombuffer(data, "u1"))) == built


def test_a_picture_survives_jpeg_in_its_own_colours():
    rows, columns = np.mgrid[:48, :64]
    picture = np.stack([4 * rows, 3 * columns, np.full_like(rows, 200)], axis=-1).astype("u1")
    tensor = encode("x", picture, jpeg_quality=90)
    assert len(tensor.data) < picture.nbytes / 4
    assert np.abs(decode(tensor).astype(int) - picture).mean() < 2
