"""SearchVectors beside NumPy's float32 product on one thread, which must find the same items."""

import argparse
import os
import statistics

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from numpy.typing import NDArray

from harness import Client, Json, milliseconds, print_table, stored_sandglass, table_request

SEARCHES = 15
TOP_K = 10
BATCH = 25
# Elements are thousandths, so that their JSON can be looked up.
ELEMENTS = np.array([f'{{"N":"{number / 1000}"}}' for number in range(-1000, 1000)], dtype=object)

Floats = NDArray[np.float32]


def ranks(distance: str, matrix: Floats, wanted: Floats) -> NDArray[np.float64]:
    """The lowest is the closest."""
    products = np.einsum("ij,j->i", matrix, wanted, dtype=np.float64)
    squares = np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64)
    by_distance = {
        "DOT_PRODUCT": -products,
        "COSINE": -products / np.sqrt(squares),
        "EUCLIDEAN": squares - 2 * products,
    }
    return np.asarray(by_distance[distance])


def fill(client: Client, thousandths: NDArray[np.int16], distance: str) -> None:
    index = {
        "IndexName": "near",
        "VectorAttribute": {"AttributeName": "point"},
        "Dimensions": thousandths.shape[1],
        "DistanceFunction": distance,
        "Projection": {"ProjectionType": "KEYS_ONLY"},
    }
    client.call("CreateTable", table_request("points", VectorIndexes=[index]))
    for first in range(0, len(thousandths), BATCH):
        writes = ",".join(
            f'{{"PutRequest":{{"Item":{{"pk":{{"S":"{number}"}},"point":{{"L":[{",".join(row)}]}}}}}}}}'
            for number, row in enumerate(ELEMENTS[thousandths[first : first + BATCH] + 1000], first)
        )
        client.call_text("BatchWriteItem", f'{{"RequestItems":{{"points":[{writes}]}}}}')


def measure(count: int, dimensions: int, distance: str, on_disk: bool) -> list[str]:
    dice = np.random.default_rng(1)
    thousandths = dice.integers(-1000, 1000, (count, dimensions), dtype=np.int16)
    matrix = (thousandths / 1000).astype(np.float32)
    ours, numpys = [], []
    with stored_sandglass(on_disk) as (server, _):
        client = Client(server.url)
        fill(client, thousandths, distance)
        server.wait_until_idle()
        for _search in range(SEARCHES):
            wanted = dice.standard_normal(dimensions).astype(np.float32)
            request: Json = {"TableName": "points", "IndexName": "near", "TopK": TOP_K}
            request["SearchVector"] = [{"N": str(element)} for element in wanted]
            ours.append(milliseconds(client.call, "SearchVectors", request))
            numpys.append(milliseconds(np.dot, matrix, wanted))
            hits = client.call("SearchVectors", request)["SearchResults"]
            found = [int(hit["Item"]["pk"]["S"]) for hit in hits]
            if found != list(np.argsort(ranks(distance, matrix, wanted))[:TOP_K]):
                raise RuntimeError("the search and NumPy found different items")
    figures = statistics.median(ours), ours[0], statistics.median(numpys)
    what = f"{count:,} of {dimensions:,}, {distance}, {'on disk' if on_disk else 'in memory'}"
    return [what, *(f"{figure:.1f}" for figure in figures), f"{figures[0] / figures[2]:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run vectors", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--dimensions", type=int, default=1024)
    parser.add_argument(
        "--distance", default="COSINE", choices=["COSINE", "EUCLIDEAN", "DOT_PRODUCT"]
    )
    parser.add_argument("--on-disk", action="store_true")
    options = parser.parse_args()
    row = measure(options.count, options.dimensions, options.distance, options.on_disk)
    print_table(["vectors", "a search, ms", "the first", "NumPy", "ratio"], [row])


if __name__ == "__main__":
    main()
