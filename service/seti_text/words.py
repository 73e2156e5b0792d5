"""What the game's things are called."""

from seti.v1 import components_pb2 as pb

SPECIES_NAMES: dict[int, str] = {
    pb.SPECIES_MASCAMITES: "Mascamites",
    pb.SPECIES_ANOMALIES: "Anomalies",
    pb.SPECIES_OUMUAMUA: "'Oumuamua",
    pb.SPECIES_CENTAURIANS: "Centaurians",
    pb.SPECIES_EXERTIANS: "Exertians",
}
SPECIES_ADJECTIVES: dict[int, str] = {
    pb.SPECIES_MASCAMITES: "Mascamite",
    pb.SPECIES_ANOMALIES: "Anomaly",
    pb.SPECIES_OUMUAMUA: "'Oumuamua",
    pb.SPECIES_CENTAURIANS: "Centaurian",
    pb.SPECIES_EXERTIANS: "Exertian",
}
STAR_NAMES: dict[int, str] = {
    pb.STAR_VEGA: "Vega",
    pb.STAR_PROCYON: "Procyon",
    pb.STAR_BARNARDS_STAR: "Barnard's Star",
    pb.STAR_SIRIUS_A: "Sirius A",
    pb.STAR_PROXIMA_CENTAURI: "Proxima Centauri",
    pb.STAR_KEPLER_22: "Kepler-22",
    pb.STAR_BETA_PICTORIS: "Beta Pictoris",
    pb.STAR_61_VIRGINIS: "61 Virginis",
}


def body_name(body: pb.Body.ValueType) -> str:
    special = {pb.BODY_OUMUAMUA: "'Oumuamua", pb.BODY_COMET: "a comet"}
    if body == pb.BODY_ASTEROIDS:
        return "asteroids"
    return special.get(body) or pb.Body.Name(body).removeprefix("BODY_").title()


def moon_name(moon: pb.Moon.ValueType) -> str:
    return pb.Moon.Name(moon).removeprefix("MOON_").title().replace("_And_", " and ")


def colour_name(colour: pb.SectorColour.ValueType) -> str:
    return pb.SectorColour.Name(colour).removeprefix("SECTOR_COLOUR_").lower()


def trace_name(colour: pb.TraceColour.ValueType) -> str:
    return pb.TraceColour.Name(colour).removeprefix("TRACE_COLOUR_").lower()


def tech_kind_name(kind: pb.TechKind.ValueType) -> str:
    return pb.TechKind.Name(kind).removeprefix("TECH_KIND_").lower()


def resource_name(resource: pb.Resource.ValueType) -> str:
    return pb.Resource.Name(resource).removeprefix("RESOURCE_").lower()


def printed_amount(amount: pb.Amount) -> str:
    if amount.resource == pb.RESOURCE_ANY_CARD:
        return "any card"
    noun = "random card" if amount.resource == pb.RESOURCE_CARD else resource_name(amount.resource)
    uncountable = amount.resource in (pb.RESOURCE_ENERGY, pb.RESOURCE_PUBLICITY, pb.RESOURCE_DATA)
    return f"{amount.count} {noun}{'' if uncountable or amount.count == 1 else 's'}"
