# The schemes that a concept's `codes` may name, with each one's FHIR system and its OID for MRRT.
# A scheme without an OID is named by its system in MRRT too.
RADLEX: {system: "http://radlex.org", oid: "2.16.840.1.113883.6.256"}
SNOMEDCT: {system: "http://snomed.info/sct", oid: "2.16.840.1.113883.6.96"}
LOINC: {system: "http://loinc.org", oid: "2.16.840.1.113883.6.1"}
RADELEMENT: {system: "https://radelement.org"}
GAMUTS: {system: "https://gamuts.net"}
OIFM: {system: "https://github.com/openimagingdata/findingmodels"}
