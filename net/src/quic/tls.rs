//! TLS with bare public keys (RFC 7250). Each side proves its key, and a caller can pin the other's.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::client::AlwaysResolvesClientRawPublicKeys;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::CertifiedKey;
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, Error, PeerIncompatible, SignatureScheme};

use crate::player::fingerprint;
use crate::{Key, Keys};

const APPLICATION: &[u8] = b"rummage";

fn provider() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "ring needs only a C compiler")]
    Arc::new(rustls::crypto::ring::default_provider())
}

fn certified(keys: &Keys) -> Result<Arc<CertifiedKey>, Error> {
    let private = provider().key_provider.load_private_key(PrivateKeyDer::Pkcs8(keys.pkcs8().into()))?;
    Ok(Arc::new(CertifiedKey::new(vec![keys.certificate().to_vec().into()], private)))
}

pub(super) fn server(keys: &Keys) -> io::Result<QuicServerConfig> {
    let builder =
        rustls::ServerConfig::builder_with_provider(provider()).with_protocol_versions(&[&rustls::version::TLS13]);
    let own = AlwaysResolvesServerRawPublicKeys::new(certified(keys).map_err(io::Error::other)?);
    let builder = builder.map_err(io::Error::other)?.with_client_cert_verifier(Verifier::new(None));
    let mut config = builder.with_cert_resolver(Arc::new(own));
    (config.alpn_protocols, config.send_tls13_tickets) = (vec![APPLICATION.to_vec()], 0);
    config.try_into().map_err(io::Error::other)
}

pub(super) fn client(keys: &Keys, verifier: Arc<Verifier>) -> io::Result<QuicClientConfig> {
    let builder =
        rustls::ClientConfig::builder_with_provider(provider()).with_protocol_versions(&[&rustls::version::TLS13]);
    let own = AlwaysResolvesClientRawPublicKeys::new(certified(keys).map_err(io::Error::other)?);
    let builder = builder.map_err(io::Error::other)?.dangerous().with_custom_certificate_verifier(verifier);
    let mut config = builder.with_client_cert_resolver(Arc::new(own));
    config.alpn_protocols = vec![APPLICATION.to_vec()];
    config.try_into().map_err(io::Error::other)
}

#[derive(Debug)]
pub(super) struct Verifier {
    /// `None` takes any key.
    pinned: Option<Key>,
    pub saw_another_key: AtomicBool,
}

impl Verifier {
    pub fn new(pinned: Option<Key>) -> Arc<Verifier> {
        Arc::new(Verifier { pinned, saw_another_key: AtomicBool::new(false) })
    }
}

type Signed = Result<HandshakeSignatureValid, Error>;

fn check_signature(message: &[u8], key: &CertificateDer, signature: &DigitallySignedStruct) -> Signed {
    let algorithms = provider().signature_verification_algorithms;
    verify_tls13_signature_with_raw_key(message, &key.as_ref().into(), signature, &algorithms)
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        key: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.pinned.is_none_or(|pinned| pinned == fingerprint(key)) {
            return Ok(ServerCertVerified::assertion());
        }
        self.saw_another_key.store(true, Ordering::Relaxed);
        Err(CertificateError::UnknownIssuer.into())
    }

    fn verify_tls12_signature(&self, _: &[u8], _: &CertificateDer, _: &DigitallySignedStruct) -> Signed {
        Err(PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Signed {
        check_signature(message, key, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}

impl ClientCertVerifier for Verifier {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    fn verify_tls12_signature(&self, _: &[u8], _: &CertificateDer, _: &DigitallySignedStruct) -> Signed {
        Err(PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Signed {
        check_signature(message, key, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
