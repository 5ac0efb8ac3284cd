import forge from "node-forge"
import { generateKeyPairSync, randomBytes } from "node:crypto"

export interface Identity {
  readonly cert: string
  readonly key: string
}

const day = 86_400_000

const issue = (name: string, extensions: Array<object>, issuer?: Identity, daysLeft = 1): Identity => {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" }
  })
  const certificate = forge.pki.createCertificate()
  certificate.publicKey = forge.pki.publicKeyFromPem(publicKey)
  certificate.serialNumber = `01${randomBytes(8).toString("hex")}`
  certificate.validity.notBefore = new Date(Date.now() - 3 * day)
  certificate.validity.notAfter = new Date(Date.now() + daysLeft * day)
  certificate.setSubject([{ name: "commonName", value: name }])
  certificate.setIssuer((issuer ? forge.pki.certificateFromPem(issuer.cert) : certificate).subject.attributes)
  certificate.setExtensions(extensions)
  certificate.sign(forge.pki.privateKeyFromPem(issuer?.key ?? privateKey), forge.md.sha256.create())
  return { cert: forge.pki.certificateToPem(certificate), key: privateKey }
}

const loopbackNames = [
  { type: 2, value: "localhost" },
  { type: 2, value: "mcp.test" },
  { type: 7, ip: "127.0.0.1" }
]

/** A private CA. Its server certificates are for localhost, 127.0.0.1 and mcp.test unless given another name. */
export const makeAuthority = (name = "Test CA") => {
  const root = issue(name, [{ name: "basicConstraints", cA: true }])
  return {
    ca: root.cert,
    client: (commonName: string) => issue(commonName, [], root),
    server: ({ daysLeft = 1, host = "" } = {}) => {
      const altNames = host === "" ? loopbackNames : [{ type: 2, value: host }]
      return issue("server", [{ name: "subjectAltName", altNames }], root, daysLeft)
    }
  }
}
