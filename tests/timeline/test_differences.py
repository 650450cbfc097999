import pytest

from bot.timeline.differences import in_words


def pod(**container):
    return {"spec": {"containers": [{"name": "web", "image": "shop/web:1.0", **container}]}}


def env(**values):
    return pod(env=[{"name": name, "value": value} for name, value in values.items()])


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (pod(), pod(), ""),
        (pod(), pod(resources={}), ""),
        (pod(), pod(image="shop/web:1.1"), "image went from shop/web:1.0 to shop/web:1.1"),
        (env(HEAP_MB="128", A="1"), env(A="1", HEAP_MB="512"), "HEAP_MB went from 128 to 512"),
        (env(A="1"), env(A="1", RETRIES="3"), "RETRIES was added (3)"),
        (env(GREETING="open sesame"), env(GREETING="hunter two"), "GREETING changed"),
        (pod(args=["--login", "swordfish"]), pod(args=["--login", "marlin"]), "args changed"),
        (pod(envFrom=[{"secretRef": {"name": "db"}}]), pod(), "envFrom was removed (db)"),
        (
            pod(resources={"limits": {"memory": "1Gi"}}),
            pod(resources={"limits": {"memory": "256Mi"}}),
            "limits.memory went from 1Gi to 256Mi",
        ),
        ({"spec": {"replicas": 2}}, {"spec": {"replicas": 0}}, "replicas went from 2 to 0"),
    ],
)
def test_a_difference_shows_only_harmless_values(before, after, said):
    assert in_words(before, after) == said
